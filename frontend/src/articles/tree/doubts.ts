// What a prediction says of the nodes in a person's tree. An imported one may say little or nothing.
import type { Scheme } from "../../api/types";
import type { Node, PredictedNode, Span } from "../types";
import type { Draft } from "./pins";
import { find, keyOf, sameSpans, spanOf } from "./spans";

/** The share of a prediction's nodes that is marked. benchmarks/doubts.py measures this rule. */
const MARKED = 0.2;
/** A node that is more likely right than wrong is never marked. */
const LIKELY = 0.5;
const BEST = 3;

export function ratingOf(rated: PredictedNode[], node: Node): PredictedNode | undefined {
  const rating = find(rated, spanOf(node));
  return rating && sameSpans(rating.children, node.children) ? rating : undefined;
}

/** The chance that the node is right with this relation: its span's, times the relation's. */
export function chanceOf(rating: PredictedNode | undefined, relation: string): number | undefined {
  if (rating?.confidence === undefined) return;
  const ranking = rating.ranking ?? [{ relation: rating.relation, confidence: 1 }];
  const ranked = ranking.find((one) => one.relation === relation);
  return ranked && rating.confidence * ranked.confidence;
}

/** The relations that the node can take, the likeliest first. */
export function byLikelihood(scheme: Scheme, node: Node, rating?: PredictedNode) {
  const ranked = rating?.ranking?.map(({ relation }) => relation) ?? [];
  const rank = (name: string) => (ranked.includes(name) ? ranked.indexOf(name) : ranked.length);
  return scheme.labels
    .filter((relation) => node.children.length === 2 || relation.is_nary)
    .toSorted((a, b) => rank(a.name) - rank(b.name))
    .map((relation) => ({
      relation,
      chance: ranked.length ? chanceOf(rating, relation.name) : undefined,
    }));
}

/** The relations that have a button of their own. */
export const choices = (scheme: Scheme, node: Node, rating?: PredictedNode) =>
  byLikelihood(scheme, node, rating)
    .filter(({ chance }) => node.children.length > 2 || chance !== undefined)
    .slice(0, BEST);

/** The nodes whose relation no person has pinned, the likeliest to be wrong first. */
function unchecked({ nodes, pins }: Draft, rated: PredictedNode[]) {
  const checked = new Set(pins.filter((pin) => pin.relation).map(({ span }) => keyOf(span)));
  return nodes
    .flatMap((node) => {
      const span = spanOf(node);
      const rating = ratingOf(rated, node);
      if (rating?.confidence === undefined || checked.has(keyOf(span))) return [];
      const chance = chanceOf(rating, node.relation) ?? 0;
      const isDisputed = "disagreement" in rating && chance < LIKELY;
      return [{ span, rank: isDisputed ? chance - 1 : chance }];
    })
    .toSorted((a, b) => a.rank - b.rank);
}

/**
 * The unchecked nodes in that order, and those of them that are marked. The prediction sets the
 * bar, so checking a marked node marks no other in its place.
 */
export function doubtsOf(draft: Draft, rated: PredictedNode[], predicted: PredictedNode[]) {
  const first = unchecked({ nodes: predicted, pins: [] }, predicted);
  const count = Math.round(MARKED * first.length);
  const bar = count && Math.min(LIKELY, (first[count - 1].rank + first[count].rank) / 2);
  const now = unchecked(draft, rated);
  const spans = (some: typeof now): Span[] => some.map(({ span }) => span);
  return {
    unchecked: spans(now),
    marked: spans(now.slice(0, count).filter(({ rank }) => rank <= bar)),
  };
}
