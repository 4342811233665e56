import { queryOptions, useQuery } from "@tanstack/react-query";
import { useCallback } from "react";

import { api, byId, unwrap } from "../api/client";
import { following } from "./trace/following";
import { type Draft, hasNode } from "./tree/pins";
import { carried, sameSegments } from "./tree/places";
import type { ArticleWork, Parse, Strategy } from "./types";

interface Question extends Draft {
  strategy: Strategy;
  /** If off, the nodes come back as they are, with their figures and the steps that lead to them. */
  rebuild: boolean;
}

export const hasOwnSegments = (work: ArticleWork, { segments }: Draft) =>
  segments !== undefined && !sameSegments(segments, work.prediction?.result.segments);

function bodyOf(work: ArticleWork, question: Question) {
  const { nodes, pins, strategy, rebuild } = question;
  const segments = hasOwnSegments(work, question) ? question.segments : undefined;
  return { prediction: work.prediction?.id ?? 0, nodes, pins, segments, strategy, rebuild };
}

export const fetchParse = (work: ArticleWork, question: Question): Promise<Parse> =>
  unwrap(
    api.POST("/api/items/{id}/reparse/", { ...byId(work.id), body: bodyOf(work, question) }),
  ).then((parse) => ({ ...parse, segments: question.segments }));

export const parseQuery = (work: ArticleWork, question: Question) =>
  queryOptions({
    // As text, since the cache would sort the keys of every node at each render.
    queryKey: ["parse", JSON.stringify(bodyOf(work, question))],
    queryFn: () =>
      question.rebuild
        ? fetchParse(work, question)
        : following((draft) => fetchParse(work, { ...question, ...draft }), question),
    staleTime: Infinity,
    gcTime: 30_000,
    structuralSharing: false,
  });

/** Another system's prediction has no trace, and nothing that the parser could start from. */
export const canReparse = (work: ArticleWork) => work.prediction?.result.trace !== undefined;

/** The prediction itself, unless it is from before traces told a tie from a choice. */
function storedParse(work: ArticleWork): Parse | undefined {
  const { nodes = [], trace, segments } = work.prediction?.result ?? {};
  if (trace?.every((step) => step.one_decision !== undefined)) return { nodes, trace, segments };
}

/** What the model makes of a draft. The last answer stays until the next one comes. */
export function useParse(work: ArticleWork, question: Question, { isPaused = false } = {}) {
  const predicted = storedParse(work);
  const isAsPredicted =
    question.strategy === "both" &&
    !question.pins.length &&
    !hasOwnSegments(work, question) &&
    question.nodes.every((node) => hasNode(predicted?.nodes ?? [], node));
  const { segments } = question;
  const standIn = useCallback(
    (last?: Parse) =>
      !last || sameSegments(last.segments, segments)
        ? last
        : { segments, nodes: carried(last.nodes, last.segments, segments), trace: [] },
    [segments],
  );
  return useQuery({
    ...parseQuery(work, question),
    enabled: canReparse(work) && !isPaused,
    initialData: isAsPredicted ? predicted : undefined,
    placeholderData: standIn,
  });
}
