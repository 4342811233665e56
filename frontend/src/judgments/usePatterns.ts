import type { SchemeLabel } from "../api/types";
import { useScheme } from "../api/useScheme";
import { useLocale } from "./strings";

export type Patterns = ReturnType<typeof usePatterns>;

/** A project's head patterns, in the reader's language. */
export function usePatterns(project: number) {
  const scheme = useScheme(project);
  const { t, say } = useLocale();
  const find = (pattern?: string) => scheme.labels.find(({ name }) => name === pattern);
  return {
    scheme,
    colourOf: (pattern?: string) => find(pattern)?.colour,
    explain: ({ definitions, examples }: SchemeLabel) =>
      [say(definitions), say(examples)].filter(Boolean).join(t("heads.colon")),
    nameOf(pattern: string) {
      const label = find(pattern);
      return label ? say(label.names) : pattern;
    },
  };
}
