// What a prediction says of the nodes in a person's tree. An imported one may say little or nothing.
import type { Scheme } from "../../api/types";
import type { Node, PredictedNode, Relation, Span } from "../types";
import type { Draft } from "./pins";
import { find, keyOf, sameSpans, spanOf } from "./spans";

/** Below this, a decision is more likely wrong than right. */
export const DOUBTFUL = 0.5;

export function ratingOf(rated: PredictedNode[], node: Node): PredictedNode | undefined {
  const rating = find(rated, spanOf(node));
  return rating && sameSpans(rating.children, node.children) ? rating : undefined;
}

/** The probability of a relation, if it is among the likeliest. It alone stands beside a name. */
export const chanceOf = (rating: PredictedNode | undefined, relation: string) =>
  rating?.ranking?.find((ranked) => ranked.relation === relation)?.confidence;

/** The relations to offer first, likeliest first. The node can take each of them. */
export function choices(scheme: Scheme, node: Node, rating?: PredictedNode) {
  const isOffered = (relation: Relation) =>
    node.children.length > 2 ? relation.is_nary : chanceOf(rating, relation.name) !== undefined;
  return scheme.labels
    .filter(isOffered)
    .map((relation) => ({ relation, chance: chanceOf(rating, relation.name) }))
    .toSorted((a, b) => (b.chance ?? -1) - (a.chance ?? -1))
    .slice(0, 3);
}

/** The nodes whose relation no person has pinned, each with its shakier figure, least sure first. */
export function unchecked(draft: Draft, rated: PredictedNode[]): { span: Span; sure: number }[] {
  const checked = new Set(draft.pins.filter((pin) => pin.relation).map(({ span }) => keyOf(span)));
  return draft.nodes
    .flatMap((node) => {
      const span = spanOf(node);
      const rating = ratingOf(rated, node);
      if (rating?.confidence === undefined) return [];
      if (checked.has(keyOf(span))) return [];
      const ofRelation = rating.ranking ? (chanceOf(rating, node.relation) ?? 0) : 1;
      return [{ span, sure: Math.min(rating.confidence, ofRelation) }];
    })
    .toSorted((a, b) => a.sure - b.sure);
}
