import { Alert, Badge, Button, Group, Paper, Progress, Stack, Text } from "@mantine/core";
import { IconPlugOff } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { api, byId, unwrap } from "../../api/client";
import { isActive } from "../../api/jobs";
import { refreshProject } from "../../api/queries";
import type { Job, Project } from "../../api/types";
import { ErrorAlert } from "../ErrorAlert";
import { JobReport } from "./JobReport";
import { useLocale } from "./strings";

const COLORS: Record<Job["status"], string> = {
  queued: "gray",
  running: "indigo",
  succeeded: "jade",
  failed: "red",
  cancelled: "gray",
};
const STAGES = [
  "download",
  "encode",
  "segment",
  "pretrain",
  "train",
  "calibrate",
  "arguments",
  "evaluate",
  "predict",
  "ask",
  "import",
  "export",
  "change",
  "delete",
  "clean",
  "index",
  "audit",
] as const;

export function JobCard(props: { job: Job; project: Project; children?: ReactNode }) {
  const { job, project, children } = props;
  const { t, say, when } = useLocale();
  return (
    <Paper component="section" aria-label={t(`jobs.kind.${job.kind}`)} withBorder p="md" py="sm">
      <Stack gap="xs">
        <Group gap="sm">
          <Text fw={600} size="sm">
            {t(`jobs.kind.${job.kind}`)}
          </Text>
          <Badge variant="light" color={COLORS[job.status]} tt="none">
            {t(`jobs.status.${job.status}`)}
          </Badge>
          <Text size="sm" c="dimmed" flex={1}>
            {when(job.created_at)}
          </Text>
          <JobButton {...{ job, project }} />
        </Group>
        {isActive(job) && <JobProgress job={job} />}
        <ErrorAlert error={job.error && { message: say(job.error) }} />
        {job.kind === "predict" && (job.error || job.no_worker) && (
          <Text size="sm">{t("jobs.byHand")}</Text>
        )}
        {job.report && <JobReport report={job.report} />}
        {children}
      </Stack>
    </Paper>
  );
}

/** Cancel, or Try again, where the job allows either. */
export function JobButton({ job, project }: { job: Job; project: Project }) {
  const { t } = useLocale();
  const act = useMutation({
    mutationFn: (action: "cancel" | "retry") =>
      unwrap(api.POST(`/api/jobs/{id}/${action}/`, byId(job.id))),
    onSuccess: () => refreshProject(project.id),
  });
  const action = isActive(job)
    ? job.can_cancel && "cancel"
    : job.status !== "succeeded" && !job.is_retried && "retry";
  if (!action || !project.is_admin) return null;
  return (
    <>
      <ErrorAlert error={act.error} />
      <Button
        size="xs"
        variant="default"
        loading={act.isPending}
        onClick={() => act.mutate(action)}
      >
        {t(`common.${action}`)}
      </Button>
    </>
  );
}

export function JobProgress({ job }: { job: Job }) {
  const { t } = useLocale();
  if (job.no_worker) {
    return (
      <Alert color="orange" icon={<IconPlugOff />} py="xs">
        {t("jobs.noWorker")}
      </Alert>
    );
  }
  const stage = job.status === "running" && STAGES.find((name) => name === job.stage);
  const amount = job.total ? `${job.done} / ${job.total}` : job.done || "…";
  const label = stage ? t(`jobs.stage.${stage}`, { amount }) : t("jobs.waiting");
  const isMeasured = stage && job.done > 0 && job.total > 0;
  return (
    <>
      <Progress
        aria-label={label}
        value={isMeasured ? (100 * job.done) / job.total : 100}
        color={isMeasured ? undefined : "jade.2"}
        animated={!isMeasured}
      />
      <Text size="sm" c="dimmed">
        {label}
      </Text>
    </>
  );
}
