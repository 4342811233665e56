import type { Node, PredictedNode, Span } from "../types";
import type { Draft } from "./pins";
import { find, same, sameSpans, spanOf } from "./spans";

/** Below this, a decision is more likely wrong than right. */
export const DOUBTFUL = 0.5;

export function ratingOf(rated: PredictedNode[], node: Node): PredictedNode | undefined {
  const rating = find(rated, spanOf(node));
  return rating && sameSpans(rating.children, node.children) ? rating : undefined;
}

/** The nodes whose relation no person has pinned, each with its shakier figure, least sure first. */
export function unchecked(draft: Draft, rated: PredictedNode[]): { span: Span; sure: number }[] {
  return draft.nodes
    .flatMap((node) => {
      const span = spanOf(node);
      const rating = ratingOf(rated, node);
      if (!rating || draft.pins.some((pin) => pin.relation && same(pin.span, span))) return [];
      const label = rating.ranking?.find(({ relation }) => relation === node.relation);
      return [{ span, sure: Math.min(rating.confidence, label?.confidence ?? 0) }];
    })
    .toSorted((a, b) => a.sure - b.sure);
}
