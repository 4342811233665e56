// A span's numbers change when segments do. Its place in the text does not.
import type { Segment, Span } from "../types";
import type { Branch } from "./spans";

/** Half-open, in code points into the paragraphs run together. */
export type Place = [number, number];

const known = new WeakMap<Segment[], number[]>();

/** 0, then where each segment ends. So gap g lies at edge g. */
export function edgesOf(segments: Segment[]): number[] {
  let [edges, reached] = [known.get(segments), 0];
  if (!edges) {
    edges = [0, ...segments.map(({ start, end }) => (reached += end - start))];
    known.set(segments, edges);
  }
  return edges;
}

export const sameSegments = (a?: Segment[], b?: Segment[]) =>
  a === b || (!!a && a.length === b?.length && a.every(({ end }, at) => end === b[at].end));

export function placeOf(segments: Segment[], [first, last]: Span): Place {
  const edges = edgesOf(segments);
  return [edges[first - 1], edges[last]];
}

/** The segment that holds the character after `offset`. */
export function leafAt(segments: Segment[], offset: number): number {
  const edges = edgesOf(segments);
  let [low, high] = [1, segments.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (edges[middle] > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The narrowest span that holds a place. */
export const covering = (segments: Segment[], [start, end]: readonly number[]): Span => [
  leafAt(segments, start),
  leafAt(segments, end - 1),
];

/** The gap that lies at an offset, if the text is cut there. */
export function gapAt(segments: Segment[], offset: number): number | undefined {
  const leaf = leafAt(segments, offset - 1);
  if (edgesOf(segments)[leaf] === offset) return leaf;
}

/** The span with the same text among other segments, if they have both of its edges. */
export function carry(span: Span, from: Segment[], to: Segment[]): Span | undefined {
  const [start, end] = placeOf(from, span);
  const [before, last] = [start && gapAt(to, start), gapAt(to, end)];
  if (before !== undefined && last !== undefined) return [before + 1, last];
}

/** Those of the nodes that other segments can hold, in their numbers. */
export function carried<B extends Branch>(nodes: B[], from?: Segment[], to?: Segment[]): B[] {
  if (!from || !to || sameSegments(from, to)) return nodes;
  return nodes.flatMap((node) => {
    const children = node.children.flatMap((child) => {
      const span = carry(child, from, to);
      return span ? [span] : [];
    });
    return children.length === node.children.length ? [{ ...node, children }] : [];
  });
}

/** The text, cut wherever any of these cuts it. */
export function finest(segmentations: Segment[][]): Segment[] {
  return segmentations
    .flat()
    .toSorted((a, b) => a.paragraph - b.paragraph || a.end - b.end)
    .flatMap(({ paragraph, end }, at, all) => {
      const start = all[at - 1]?.paragraph === paragraph ? all[at - 1].end : 0;
      return start < end ? [{ paragraph, start, end }] : [];
    });
}
