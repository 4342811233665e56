import { useMemo } from "react";

import { useScheme } from "../api/useScheme";
import type { Editing } from "../features/editor/useEditing";
import * as summary from "./tree/summary";
import type { ArticleWork } from "./types";

export type SummaryTexts = ReturnType<typeof useSummary>;

/** The topic sentences, lead and abstract as they now read, and the ways to settle them. */
export function useSummary(work: ArticleWork, editing: Editing<ArticleWork>) {
  const { labels, edit } = editing;
  const scheme = useScheme(work.project);
  const topics = labels.segments ? undefined : editing.suggestions.topics;
  const suggestions = useMemo(
    () =>
      topics ? summary.suggest(scheme, labels, topics) : { topics: [], lead: "", abstract: "" },
    [scheme, labels, topics],
  );
  const isUnconfirmed = (field: summary.Field) => summary.isUnconfirmed(labels, suggestions, field);
  const confirming = (fields: summary.Field[]) => summary.confirming(labels, suggestions, fields);
  const written = labels.topics;
  const current = useMemo(
    () => suggestions.topics.map((suggested, at) => written[at] ?? suggested),
    [suggestions.topics, written],
  );
  return {
    topics: current,
    unconfirmed: topics ? summary.fieldsOf(labels).filter(isUnconfirmed) : [],
    isUnconfirmed,
    isOwn: (field: summary.Field) => summary.textIn(labels, field) !== null,
    textOf: (field: summary.Field) =>
      summary.textIn(labels, field) ?? summary.textIn(suggestions, field),
    /** With null, the text follows its suggestion again. */
    write: (field: summary.Field, text: string | null) =>
      edit(summary.withText(labels, field, text), `summary ${field}`),
    /** Unlike typing, each pick is a step of undo. */
    pick: (number: number, text: string) => edit(summary.withText(labels, number, text)),
    /** Another person's text, which is confirmed if it is the suggestion here too. */
    take(field: summary.Field, text: string | null) {
      const isSuggested = text === summary.textIn(suggestions, field);
      const texts = summary.withText(labels, field, isSuggested ? null : text);
      const confirmed =
        isSuggested && summary.confirming({ ...labels, ...texts }, suggestions, [field]);
      edit({ ...texts, ...confirmed });
    },
    confirming,
    confirm: (fields: summary.Field[]) => edit(confirming(fields)),
  };
}
