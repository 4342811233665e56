import { Alert, Button } from "@mantine/core";
import { Link } from "react-router";

import type { Project } from "../../api/types";
import { Outcome } from "../../ui/Outcome";
import { Toast } from "../../ui/Toast";
import { useLocale } from "./strings";
import { usePractice } from "./usePractice";

export function PracticeButton({ project }: { project: Project }) {
  const { t } = useLocale();
  const { practice, begin } = usePractice(project.id);
  if (!practice?.is_possible || practice.is_required) return null;
  return (
    <>
      <Button variant="default" loading={begin.isPending} onClick={() => begin.mutate()}>
        {t("tutor.practise")}
      </Button>
      {begin.error && <Toast isWarning>{begin.error.message}</Toast>}
    </>
  );
}

/** Tells an annotator who had to practise first that they no longer have to. */
export function Passed({ project, after }: { project: Project; after: number | null }) {
  const { t } = useLocale();
  const { practice } = usePractice(project.id, after);
  const mark = project.pass_percent;
  if (!practice || practice.is_required || !mark || project.role !== "annotator") return null;
  const mean = practice.scores.reduce((sum, score) => sum + score, 0) / practice.scores.length;
  const start = (
    <Button size="xs" component={Link} to={`/projects/${project.id}`}>
      {t("tutor.start")}
    </Button>
  );
  return (
    <Outcome action={start}>
      {mean >= mark ? t("tutor.passed", { mean: Math.floor(mean), mark }) : t("tutor.open")}
    </Outcome>
  );
}

/** Says what stands between a newcomer and the queue. */
export function PassNotice({ project, after }: { project: Project; after?: number | null }) {
  const { t } = useLocale();
  const { practice } = usePractice(project.id, after);
  if (!practice?.is_required) return null;
  const scores = practice.scores.map(Math.floor).join(t("tutor.comma"));
  return (
    <Alert py="xs">
      {t("tutor.required", { mark: project.pass_percent, count: project.pass_items })}{" "}
      {scores && t("tutor.soFar", { scores })} {!practice.is_possible && t("tutor.noneLeft")}
    </Alert>
  );
}
