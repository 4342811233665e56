// Answers that cut one text differently are compared on the finest segments, which have every
// answer's cuts. There, a segment that an answer left whole is a node of a special kind. So a cut
// is decided together with the nodes that depend on it, and any mix of answers is a valid tree.
import type { Scheme } from "../../api/types";
import type { Node, Segment, Span } from "../types";
import { hasSide, type Outline, take, within } from "./differences";
import type { Draft } from "./pins";
import { carried, carry, covering, edgesOf, placeOf } from "./places";
import { recut, type Segmented } from "./segmenting";
import { pieces, spanOf, topDown } from "./spans";

/** No relation has an empty name. */
export const isUncut = (node: Node) => node.relation === "";

export const uncut = (span: Span): Node => ({
  children: pieces([], span),
  relation: "",
  center: 0,
});

/** An answer's tree on the finest segments. */
export function aligned({ nodes, segments }: Omit<Draft, "pins">, finest?: Segment[]): Node[] {
  if (!segments || !finest) return nodes;
  const whole = segments
    .map((_, at) => covering(finest, placeOf(segments, [at + 1, at + 1])))
    .filter(([first, last]) => first < last);
  return topDown([...carried(nodes, segments, finest), ...whole.map(uncut)]);
}

/** The outline's parts, but one for each segment that the side leaves whole. */
function partsOf({ parts }: Outline, side: Node[]): Span[] {
  const whole = side.filter(isUncut).map(spanOf);
  return parts.flatMap((part) => {
    const around = whole.find(([first, last]) => first <= part[0] && part[1] <= last);
    return !around ? [part] : around[0] === part[0] ? [around] : [];
  });
}

/** Whether a person's own tree says in a region just what one side says. */
export function holdsSide(
  edited: Omit<Draft, "pins">,
  outline: Outline,
  side: Node[],
  finest?: Segment[],
): boolean {
  const here = (span: Span) =>
    edited.segments && finest ? carry(span, finest, edited.segments) : span;
  const real = side.filter((node) => !isUncut(node));
  const nodes = carried(real, finest, edited.segments);
  const isWhole = (span?: Span) => span !== undefined && span[0] === span[1];
  if (nodes.length < real.length || !hasSide(edited.nodes, nodes)) return false;
  if (!side.filter(isUncut).every((node) => isWhole(here(spanOf(node))))) return false;
  if (side[0] && spanOf(side[0]).join() === outline.span.join()) return true;
  // An unfinished side says also where there is no node.
  const [span, ...parts] = [outline.span, ...partsOf(outline, side)].map(here);
  if (!span || !parts.every((part) => part !== undefined)) return false;
  return within(edited.nodes, { span, parts }).length === nodes.length;
}

/** Put one side in a person's own tree, with its cuts. `chosen` is its nodes, as they now count. */
export function takeSide(
  scheme: Scheme,
  edited: Draft,
  outline: Outline,
  side: Node[],
  finest?: Segment[],
): Draft & { chosen: Node[] } {
  if (!edited.segments || !finest)
    return { ...edited, nodes: take(scheme, edited.nodes, outline, side), chosen: side };
  const parts = partsOf(outline, side);
  const whole = side.filter(isUncut).map((node) => placeOf(finest, spanOf(node)));
  const draft = recut(
    scheme,
    edited as Segmented,
    parts.flatMap((part) => placeOf(finest, part)),
    edgesOf(edited.segments).filter((at) => whole.some(([start, end]) => start < at && at < end)),
  );
  const here = (span: Span) => covering(draft.segments, placeOf(finest, span));
  const real = side.filter((node) => !isUncut(node));
  const chosen = carried(real, finest, draft.segments);
  const region = { span: here(outline.span), parts: parts.map(here) };
  return { ...draft, nodes: take(scheme, draft.nodes, region, chosen), chosen };
}
