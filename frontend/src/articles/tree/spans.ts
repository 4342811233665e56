// Leaves count from 1, spans are inclusive, and gap g lies after leaf g.
import type { Span } from "../types";

/** Anything with children: a node, or a stand-in for one in a drawing. */
export interface Branch {
  children: Span[];
}

export const cover = (spans: Span[]): Span => [spans[0][0], spans[spans.length - 1][1]];
export const spanOf = (branch: Branch): Span => cover(branch.children);
export const same = (a: Span, b: Span) => a[0] === b[0] && a[1] === b[1];
export const sameSpans = (a: Span[], b: Span[]) =>
  a.length === b.length && a.every((span, at) => same(span, b[at]));
export const holds = (outer: Span, inner: Span) => outer[0] <= inner[0] && inner[1] <= outer[1];
/** Whether two spans overlap without one holding the other. */
export const crosses = (a: Span, b: Span) =>
  a[0] <= b[1] && b[0] <= a[1] && !holds(a, b) && !holds(b, a);
export const show = ([first, last]: Span) => (first === last ? `${first}` : `${first}–${last}`);

/** A number for a span, to look it up by. */
export const keyOf = (span: Span) => span[0] * 0x8000 + span[1];

const indexes = new WeakMap<Branch[], { length: number; bySpan: Map<number, Branch> }>();

/** A tree is indexed when it is first searched, so that searching for each node stays linear. */
export function find<B extends Branch>(branches: B[], span: Span): B | undefined {
  let index = indexes.get(branches);
  if (index?.length !== branches.length) {
    index = { length: branches.length, bySpan: new Map() };
    for (const branch of branches.toReversed()) index.bySpan.set(keyOf(spanOf(branch)), branch);
    indexes.set(branches, index);
  }
  return index.bySpan.get(keyOf(span)) as B | undefined;
}

export function parentOf<B extends Branch>(branches: B[], span: Span): B | undefined {
  return branches.find((branch) => branch.children.some((child) => same(child, span)));
}

/** Parents before their children, left before right. */
export function topDown<B extends Branch>(branches: B[]): B[] {
  const end = ({ children }: Branch) => children[children.length - 1][1];
  return branches.toSorted((a, b) => a.children[0][0] - b.children[0][0] || end(b) - end(a));
}

/** The widest subtrees and lone leaves that make up `range`. */
export function pieces(branches: Branch[], range: Span): Span[] {
  const ends = new Map<number, number>();
  for (const [first, last] of branches.map(spanOf)) {
    if (holds(range, [first, last])) ends.set(first, Math.max(last, ends.get(first) ?? last));
  }
  const found: Span[] = [];
  for (let first = range[0]; first <= range[1]; first = found[found.length - 1][1] + 1) {
    found.push([first, ends.get(first) ?? first]);
  }
  return found;
}

/** The narrowest node that holds a range or, in an unfinished tree, the subtrees that it touches. */
export function around(branches: Branch[], range: Span): Span {
  const spans = branches.map(spanOf);
  const holding = spans.filter((span) => holds(span, range));
  if (holding.length) return holding.reduce((one, other) => (holds(one, other) ? other : one));
  return spans
    .filter(([first, last]) => first <= range[1] && range[0] <= last)
    .reduce(union, range);
}

export const union = (a: Span, b: Span): Span => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
