import { Alert, Button } from "@mantine/core";

import type { Project } from "../../api/types";
import { useLocale } from "./strings";
import { usePractice } from "./usePractice";

export function PracticeButton({ project }: { project: Project }) {
  const { t } = useLocale();
  const { course, begin } = usePractice(project.id);
  if (!course?.is_possible || course.is_required) return null;
  return (
    <Button
      variant="default"
      loading={begin.isPending}
      title={begin.error?.message}
      onClick={() => begin.mutate()}
    >
      {t("tutor.practise")}
    </Button>
  );
}

/** Says what stands between a newcomer and the queue. */
export function PassNotice({ project, after }: { project: Project; after?: number | null }) {
  const { t } = useLocale();
  const { course } = usePractice(project.id, after);
  if (!course?.is_required) return null;
  const scores = course.scores.map(Math.floor).join(t("tutor.comma"));
  return (
    <Alert py="xs">
      {t("tutor.required", { mark: project.pass_percent, count: project.pass_items })}{" "}
      {scores && t("tutor.soFar", { scores })} {!course.is_possible && t("tutor.noneLeft")}
    </Alert>
  );
}
