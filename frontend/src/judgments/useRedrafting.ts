import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";

import { api, byId, unwrap } from "../api/client";
import type { Editing } from "../features/editor/useEditing";
import { awaitsDraft, withDraft } from "./arguments";
import type { Row } from "./rows";
import type { JudgmentWork, Unit } from "./types";

const shapeOf = (units: Unit[]) => units.map(({ start, end, head }) => ({ start, end, head }));
const sameShape = (a: Unit[], b: Unit[]) =>
  JSON.stringify(shapeOf(a)) === JSON.stringify(shapeOf(b));

/**
 * Has the model draft arguments for the heads of this sentence that were moved or added.
 * An accepted sentence is never changed.
 */
export function useRedrafting(
  work: JudgmentWork,
  editing: Editing<JudgmentWork>,
  row: Row,
  sentence: number,
) {
  const { prediction } = work;
  const isRated = prediction?.result.sentences.some(({ split }) =>
    split.units.some((unit) => unit.arguments?.some(({ confidence }) => confidence !== undefined)),
  );
  const isDue = row.scheme.roles && !row.accepted && row.units.some(awaitsDraft);
  const body = prediction && { prediction: prediction.id, sentence: sentence + 1 };
  const units = shapeOf(row.units);
  const { data, isError } = useQuery({
    queryKey: ["arguments", work.id, work.scheme_version, body, units],
    queryFn:
      body && isRated && isDue
        ? () =>
            unwrap(
              api.POST("/api/items/{id}/arguments/", {
                ...byId(work.id),
                body: { ...body, units },
              }),
            )
        : skipToken,
    staleTime: Infinity,
  });
  const take = useEffectEvent((drafts: NonNullable<typeof data>["arguments"]) =>
    editing.fill((labels) => {
      const one = labels.sentences[sentence];
      if (one.accepted || !sameShape(one.units, units)) return labels;
      const drafted = one.units.map((unit, at) =>
        awaitsDraft(unit) ? withDraft(unit, drafts[at]) : unit,
      );
      return { sentences: labels.sentences.with(sentence, { ...one, units: drafted }) };
    }),
  );
  useEffect(() => {
    if (data && isDue) take(data.arguments);
  }, [data, isDue]);
  return { canDraft: Boolean(isRated), hasFailed: Boolean(isDue) && isError };
}
