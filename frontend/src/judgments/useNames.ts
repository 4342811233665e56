import { labelNamed } from "../api/layers";
import type { SchemeLabel } from "../api/types";
import { useScheme } from "../api/useScheme";
import { useLocale } from "./strings";

export type Names = ReturnType<typeof useNames>;

/** A project's patterns, roles and event types, in the reader's language. */
export function useNames(project: number) {
  const scheme = useScheme(project);
  const { t, say } = useLocale();
  const find = (name?: string) => labelNamed(scheme, name);
  return {
    scheme,
    colourOf: (label?: string) => find(label)?.colour,
    explain: ({ definitions, examples }: SchemeLabel) =>
      [say(definitions), say(examples)].filter(Boolean).join(t("heads.colon")),
    nameOf(name: string) {
      const label = find(name);
      return label ? say(label.names) : name;
    },
  };
}
