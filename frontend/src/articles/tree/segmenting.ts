// Cutting a segment in two, and merging two. The tree and its pins follow, and a whole tree stays whole.
import type { Scheme } from "../../api/types";
import type { Pin, Segment, Span } from "../types";
import { joining, reshape } from "./edits";
import { type Draft, holdsIn } from "./pins";
import { edgesOf, gapAt, leafAt } from "./places";
import { parentOf, topDown } from "./spans";

/** The server's limit. */
export const MAX_SEGMENTS = 1000;

export interface Segmented extends Draft {
  segments: Segment[];
  /** The pins that could not follow, in the numbers that they had. */
  displaced?: Pin[];
}

/** A route is dropped: it is a way through the trace of other segments. */
function follow(pin: Pin, move: (span: Span) => Span): Pin {
  const { relation, center } = pin;
  const children = pin.children?.map(move).filter(([first, last]) => first <= last);
  return {
    span: move(pin.span),
    ...(children && { children }),
    ...(relation && { relation }),
    ...(center && { center }),
  };
}

/**
 * Cut the text at an offset into its paragraphs run together. The halves become a node, unless
 * the segment was not yet joined to anything.
 *
 *     (1 (2 3)), cutting 2  ->  (1 ((2 3) 4))
 */
export function cut(scheme: Scheme, draft: Segmented, offset: number): Segmented {
  const { segments } = draft;
  const leaf = leafAt(segments, offset);
  const segment = segments[leaf - 1];
  const at = segment.start + offset - edgesOf(segments)[leaf - 1];
  if (at <= segment.start || at >= segment.end) return draft;
  const move = ([first, last]: Span): Span => [
    first > leaf ? first + 1 : first,
    last >= leaf ? last + 1 : last,
  ];
  const isJoined = segments.length === 1 || parentOf(draft.nodes, [leaf, leaf]);
  const halves = [leaf, leaf + 1].map((half) => [half, half]);
  return {
    ...draft,
    segments: segments.toSpliced(leaf - 1, 1, { ...segment, end: at }, { ...segment, start: at }),
    nodes: topDown([...reshape(draft.nodes, move), ...(isJoined ? joining(scheme, halves) : [])]),
    pins: draft.pins.map((pin) => follow(pin, move)),
  };
}

export const canMerge = (segments: Segment[], gap: number) =>
  gap >= 1 && gap < segments.length && segments[gap - 1].paragraph === segments[gap].paragraph;

/**
 * Make one segment of the two beside a gap. One of them leaves the tree, and the other gets its
 * text. It is the one that hangs from the node across the gap, if either does, so that the
 * relation to be lost is the one between them.
 *
 *     (1 (2 3)), merging 1 and 2  ->  (1 2), with the label of the inner node
 */
export function merge(draft: Segmented, gap: number): Segmented {
  const { segments } = draft;
  if (!canMerge(segments, gap)) return draft;
  const last = parentOf(draft.nodes, [gap, gap])?.children.at(-1);
  const gone = last?.[0] === gap ? gap + 1 : gap;
  const move = ([first, last]: Span): Span => [
    first > gone ? first - 1 : first,
    last >= gone ? last - 1 : last,
  ];
  const nodes = topDown(reshape(draft.nodes, move));
  // Its span passes to its other child, which must not inherit its pins.
  const parent = parentOf(draft.nodes, [gone, gone]);
  const isLost = (pin: Pin) =>
    (parent?.children.length === 2 && holdsIn([parent], pin)) || !holdsIn(nodes, follow(pin, move));
  return {
    segments: segments.toSpliced(gap - 1, 2, { ...segments[gap - 1], end: segments[gap].end }),
    nodes,
    pins: draft.pins.filter((pin) => !isLost(pin)).map((pin) => follow(pin, move)),
    displaced: [...(draft.displaced ?? []), ...draft.pins.filter(isLost)],
  };
}

/** Make one segment of a range. From its end, so that the numbers before stay as they are. */
export function mergeAll(draft: Segmented, [first, last]: Span): Segmented {
  let merged = draft;
  for (let gap = last - 1; gap >= first; gap--) merged = merge(merged, gap);
  return merged;
}

/** Have the text cut at some offsets, and not at others. */
export function recut(scheme: Scheme, draft: Segmented, at: number[], notAt: number[]): Segmented {
  return notAt.reduce(
    (now, offset) => merge(now, gapAt(now.segments, offset) ?? 0),
    at.reduce((now, offset) => cut(scheme, now, offset), draft),
  );
}
