import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../api/client";
import { type Draft, hasNode } from "./tree/pins";
import type { ArticleWork, Parse, Strategy } from "./types";

interface Question extends Draft {
  strategy: Strategy;
  /** If off, the nodes come back as they are, with their figures. */
  rebuild: boolean;
}

export function fetchParse(work: ArticleWork, question: Question) {
  const body = { ...question, prediction: work.prediction?.id ?? 0 };
  return unwrap(api.POST("/api/items/{id}/reparse/", { ...byId(work.id), body }));
}

export const parseQuery = (work: ArticleWork, question: Question) =>
  queryOptions({
    queryKey: ["parse", work.prediction?.id, question],
    queryFn: () => fetchParse(work, question),
    staleTime: Infinity,
    gcTime: 30_000,
  });

/** Another system's prediction has no trace, and nothing that the parser could start from. */
export const canReparse = (work: ArticleWork) => work.prediction?.result.trace !== undefined;

/** The prediction itself, unless it is from before traces told a tie from a choice. */
function storedParse(work: ArticleWork): Parse | undefined {
  const { nodes = [], trace } = work.prediction?.result ?? {};
  if (trace?.every((step) => step.one_decision !== undefined)) return { nodes, trace };
}

/** What the model makes of a draft. The last answer stays until the next one comes. */
export function useParse(work: ArticleWork, question: Question, { isPaused = false } = {}) {
  const predicted = storedParse(work);
  const isAsPredicted =
    question.strategy === "both" &&
    !question.pins.length &&
    question.nodes.every((node) => hasNode(predicted?.nodes ?? [], node));
  return useQuery({
    ...parseQuery(work, question),
    enabled: canReparse(work) && !isPaused,
    initialData: isAsPredicted ? predicted : undefined,
    placeholderData: keepPreviousData,
  });
}
