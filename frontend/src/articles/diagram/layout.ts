// The classic RST diagram. Leaves stand in a row, and a node's children hang from bars on one
// level, just above the tallest of them. So an arc or a fan has its level to itself.
//
//   ──────── 1–3 ────────
//      ╭─ arc ─╮│
//   ── 1 ── ──── 2–3 ────
//      ┊       ╱ fan ╲
//   ── 1 ── ── 2 ── ── 3 ──
import { isNucleus } from "../tree/edits";
import { cover, pieces, spanOf, topDown } from "../tree/spans";
import type { Node, Span } from "../types";

export const [MARGIN, GAP, LEVEL] = [20, 14, 56];
/** What an arc needs beside its label, for its two ends. */
const ARC_ENDS = 40;

/** A leaf, or a node that is folded into one. */
export interface Column {
  span: Span;
  width: number;
}

export interface Bar {
  span: Span;
  left: number;
  right: number;
  /** Where its number stands and its lines meet: over its nucleus, or amid its nuclei. */
  x: number;
  y: number;
  /** The level on which it would lie, had it no taller sibling. */
  ownY: number;
}

export interface Link {
  node: Node;
  bar: Bar;
  children: Bar[];
  labelWidth: number;
}

export interface Layout<C extends Column = Column> {
  width: number;
  /** The level of the leaves' own bars, under which their text begins. */
  floor: number;
  leaves: { column: C; bar: Bar }[];
  /** Parents before their children. */
  links: Link[];
}

/** A subtree, measured from its own left edge. */
interface Shape {
  width: number;
  anchor: number;
  level: number;
  /** Per child, its left edge. */
  offsets: number[];
}

/** Nodes that reach beyond the columns, or lie within one, are left out. A forest is fine. */
export function layOut<C extends Column>(
  nodes: Node[],
  columns: C[],
  labelWidth: (node: Node) => number,
): Layout<C> {
  const shapes = new Map<string, Shape>();
  for (const { span, width } of columns) {
    shapes.set(span.join(), { width, anchor: width / 2, level: 0, offsets: [] });
  }
  const shapeOf = (span: Span) => shapes.get(span.join()) as Shape;
  const drawn: Node[] = [];
  for (const node of topDown(nodes).reverse()) {
    if (!node.children.every((child) => shapes.has(child.join()))) continue;
    shapes.set(spanOf(node).join(), joined(node, node.children.map(shapeOf), labelWidth(node)));
    drawn.unshift(node);
  }

  const spans = columns.map(({ span }) => span);
  const roots = pieces([...drawn, ...spans.map((span) => ({ children: [span] }))], cover(spans));
  const floor = MARGIN + LEVEL * Math.max(...roots.map((root) => shapeOf(root).level));
  const bars = new Map<string, Bar>();
  const barOf = (span: Span) => bars.get(span.join()) as Bar;
  function hang(span: Span, left: number, y?: number): Bar {
    const { width, anchor, level } = shapeOf(span);
    const ownY = floor - LEVEL * level;
    const bar = { span, left, right: left + width, x: left + anchor, y: y ?? ownY, ownY };
    bars.set(span.join(), bar);
    return bar;
  }
  const right = roots.reduce((right, root) => hang(root, right + GAP).right, MARGIN - GAP);
  const links = drawn.map((node) => {
    const bar = barOf(spanOf(node));
    const children = shapeOf(bar.span).offsets.map((offset, at) =>
      hang(node.children[at], bar.left + offset, bar.ownY + LEVEL),
    );
    return { node, bar, children, labelWidth: labelWidth(node) };
  });
  const leaves = columns.map((column) => ({ column, bar: barOf(column.span) }));
  return { width: right + MARGIN, floor, leaves, links };
}

/** Children stand side by side, and further apart only where the label needs the room. */
function joined(node: Node, children: Shape[], labelWidth: number): Shape {
  const pitch = (labelWidth + ARC_ENDS) / (children.length - 1);
  const offsets = [0];
  for (let at = 1; at < children.length; at++) {
    const [before, child] = [children[at - 1], children[at]];
    const advance = Math.max(before.width + GAP, before.anchor + pitch - child.anchor);
    offsets.push(offsets[at - 1] + advance);
  }
  const nuclei = children.flatMap(({ anchor }, at) =>
    isNucleus(node, at) ? offsets[at] + anchor : [],
  );
  return {
    width: offsets[offsets.length - 1] + children[children.length - 1].width,
    anchor: (nuclei[0] + nuclei[nuclei.length - 1]) / 2,
    level: 1 + Math.max(...children.map(({ level }) => level)),
    offsets,
  };
}

export interface Area {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Only what may show in the area. A leaf counts wherever its column does. */
export function clip<C extends Column>(layout: Layout<C>, area: Area): Layout<C> {
  const isAcross = ({ left, right }: Bar) => left <= area.right && area.left <= right;
  return {
    ...layout,
    leaves: layout.leaves.filter(({ bar }) => isAcross(bar)),
    links: layout.links.filter(
      ({ bar }) => isAcross(bar) && bar.y <= area.bottom && area.top <= bar.ownY + LEVEL,
    ),
  };
}

/** The middle of a link's label. On a link that leaves the area, it slides along to stay in it. */
export function labelX({ children, labelWidth }: Link, area?: Area): number {
  const [first, last] = [children[0].x, children[children.length - 1].x];
  const room = (labelWidth + ARC_ENDS) / 2;
  const within = (x: number, left: number, right: number) =>
    Math.min(Math.max(x, left + room), right - room);
  const middle = (first + last) / 2;
  return area ? within(within(middle, area.left, area.right), first, last) : middle;
}
