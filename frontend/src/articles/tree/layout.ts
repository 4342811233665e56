// The tree grows leftwards from its leaves. Each gap belongs to one node at most, so a
// label that sits level with one of its node's gaps can collide with no other label or edge.
import type { Span } from "../types";
import { type Branch, keyOf, spanOf, topDown } from "./spans";

const [NARROWEST, ROOMY, WIDEST] = [6, 14, 44]; // from one level to the next
const OVERHANG = 6;
const MARGIN = 20;

export interface Point {
  x: number;
  y: number;
}

export interface Placed<B> extends Point {
  branch: B;
  /** Where the edge to each child ends. */
  ends: Point[];
}

export interface Row {
  top: number;
  bottom: number;
}

/** How many levels lie below each branch's span, itself included. */
function heights(branches: Branch[]): Map<number, number> {
  const found = new Map<number, number>();
  for (const branch of topDown(branches).reverse()) {
    const below = branch.children.map((child) => found.get(keyOf(child)) ?? 0);
    found.set(keyOf(spanOf(branch)), 1 + Math.max(...below));
  }
  return found;
}

/** It depends on the tree only where that is very deep, so that an edit does not move the text. */
export function columns(
  branches: Branch[],
  size: number,
  labelWidth: number,
  isTight = false,
  mostRoom = Infinity,
) {
  const levels = Math.max(1, ...heights(branches).values()) - 1;
  const wanted = isTight ? 18 * Math.min(levels, 6) : 30 * Math.min(Math.max(size - 2, 0), 8);
  const room = Math.min(Math.max(wanted, NARROWEST * levels), mostRoom);
  const step = Math.min(WIDEST, room / Math.max(levels, 1));
  // How far a label reaches to the left of its node.
  const overhang = step < ROOMY ? 2 : OVERHANG;
  return { step, overhang, lowest: MARGIN + room, width: MARGIN + room + labelWidth };
}

export type Grid = ReturnType<typeof columns>;

export function place<B extends Branch>(
  branches: B[],
  rows: Row[],
  { step, lowest, width }: Grid,
): Placed<B>[] {
  const height = heights(branches);
  const points = new Map<number, Point>();
  for (const branch of branches) {
    const key = keyOf(spanOf(branch));
    const gap = branch.children[Math.floor(branch.children.length / 2) - 1][1];
    const x = lowest - step * ((height.get(key) ?? 1) - 1);
    points.set(key, { x, y: (rows[gap - 1].bottom + rows[gap].top) / 2 });
  }
  const pointOf = (span: Span): Point => {
    const row = rows[span[0] - 1];
    return points.get(keyOf(span)) ?? { x: width, y: (row.top + row.bottom) / 2 };
  };
  return branches.map((branch) => ({
    branch,
    ...pointOf(spanOf(branch)),
    ends: branch.children.map(pointOf),
  }));
}
