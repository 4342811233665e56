import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { useKind } from "../../ui/kind";
import { useLocale } from "./strings";
import type { Training } from "./types";

/** What a run would learn from and be judged on, in a few sentences. */
export function useScope(project: Project, recipe: Training["recipe"], hasRival: boolean) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const params = { path: { id: project.id }, query: { recipe } };
  const { data: scope } = useQuery({
    queryKey: ["projects", project.id, "trainings", recipe],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/trainings/", { params })),
    placeholderData: keepPreviousData,
  });
  if (!scope) return { canLearn: project.counts.finished > 0 };
  const { taught, part, documents, needed, seen } = scope;
  const finished = scope.train + scope.dev + scope.test + scope.none;
  if (!finished) return { hint: kind.t("nothingSubmitted"), canLearn: false };
  if (!taught) return { hint: t("models.scope.reserved"), canLearn: false };
  const judged =
    part === "dev" || part === "test"
      ? t("models.scope.judgedOnPart", { count: documents, part: t(`models.parts.${part}`) })
      : t("models.scope.judged", { count: documents });
  const sentences = [
    t("models.scope.taught", { taught, count: finished }),
    hasRival && judged,
    hasRival && seen > 0 && t("models.scope.seen", { count: seen }),
    hasRival && documents < needed && t("models.scope.tooFew", { needed }),
  ];
  return { hint: sentences.filter(Boolean).join(t("models.scope.between")), canLearn: true };
}
