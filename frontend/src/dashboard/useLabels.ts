import type { Pattern, ProjectKind, RelationName } from "../api/types";
import { useRelations } from "../articles/useRelations";
import { useLocale } from "../i18n";

const MEASURES = {
  articles: ["span", "nuclearity", "relation"],
  judgments: ["span", "pattern"],
} as const;

/** What agreement measures for a kind of item, and the names of its labels. */
export function useLabels(kind: ProjectKind) {
  const { t } = useLocale();
  const { nameOf } = useRelations();
  const isTree = kind === "articles";
  return {
    measures: MEASURES[kind].map((key) => ({
      key: key as string,
      name: t(`dashboard.measures.${key === "span" && !isTree ? "head" : key}`),
    })),
    nameOf(label: string) {
      if (isTree) return nameOf(label as RelationName);
      return label === "none" ? t("dashboard.noPattern") : t(`patterns.${label as Pattern}`);
    },
  };
}
