// Paragraphs count from 1, spans are inclusive, and gap g lies after paragraph g.
import type { Span } from "../types";

/** Anything with children: a node, or a stand-in for one in a drawing. */
export interface Branch {
  children: Span[];
}

export const cover = (spans: Span[]): Span => [spans[0][0], spans[spans.length - 1][1]];
export const spanOf = (branch: Branch): Span => cover(branch.children);
export const same = (a: Span, b: Span) => a[0] === b[0] && a[1] === b[1];
export const sameSpans = (a: Span[], b: Span[]) => a.join() === b.join();
export const holds = (outer: Span, inner: Span) => outer[0] <= inner[0] && inner[1] <= outer[1];
export const show = ([first, last]: Span) => (first === last ? `${first}` : `${first}–${last}`);

export function find<B extends Branch>(branches: B[], span: Span): B | undefined {
  return branches.find((branch) => same(spanOf(branch), span));
}

export function parentOf<B extends Branch>(branches: B[], span: Span): B | undefined {
  return branches.find((branch) => branch.children.some((child) => same(child, span)));
}

/** Parents before their children, left before right. */
export function topDown<B extends Branch>(branches: B[]): B[] {
  return branches.toSorted((a, b) => spanOf(a)[0] - spanOf(b)[0] || spanOf(b)[1] - spanOf(a)[1]);
}

/** The widest subtrees and lone paragraphs that make up `range`. */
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
