import { useMemo } from "react";

import type { Editing } from "../features/editor/useEditing";
import { useLocale } from "./strings";
import { FUNCTIONS, functionsOf, hasFunctions, overruling } from "./tree/functions";
import { keyOf } from "./tree/spans";
import type { ArticleWork, Span } from "./types";
import { useRelations } from "./useRelations";

export type TreeFunctions = ReturnType<typeof useFunctions>;

/** An imported file may name a function of its own. */
export function useFunctionName() {
  const { t } = useLocale();
  return (name: string) => {
    const known = FUNCTIONS.find((one) => one === name);
    return known ? t(`functions.names.${known}`) : name;
  };
}

/** The pragmatic functions of a tree of paragraphs in MCDTB's scheme, and the way to overrule one. */
export function useFunctions({ labels, edit }: Editing<ArticleWork>) {
  const { scheme } = useRelations();
  const all = useMemo(
    () =>
      labels.segments || !hasFunctions(scheme)
        ? undefined
        : functionsOf(labels, labels.topics.length),
    [labels, scheme],
  );
  return {
    of: (span: Span) => all?.get(keyOf(span)),
    overrule: (span: Span, name: string) => all && edit({ functions: overruling(all, span, name) }),
  };
}
