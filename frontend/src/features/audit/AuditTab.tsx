import "./audit.css";

import { Button, Group, SegmentedControl, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import { isActive } from "../../api/jobs";
import { queryClient } from "../../api/queries";
import type { Project } from "../../api/types";
import { Empty } from "../../ui/Empty";
import { JobCard } from "../../ui/jobs/JobCard";
import { Loaded } from "../../ui/Loaded";
import { Outcome } from "../../ui/Outcome";
import { useKeys } from "../../ui/useKeys";
import { Findings } from "./Findings";
import { KeptCases } from "./KeptCases";
import { LastDecision } from "./LastDecision";
import { useLocale } from "./strings";
import { auditKey, useDecisions } from "./useDecisions";

export function AuditTab({ project }: { project: Project }) {
  const { t, when } = useLocale();
  const [search, setSearch] = useSearchParams();
  const queryKey = auditKey(project);
  const audit = useQuery({
    queryKey,
    queryFn: () => unwrap(api.GET("/api/projects/{id}/audit/", byId(project.id))),
    refetchInterval: ({ state }) => (state.data?.job && isActive(state.data.job) ? 1000 : false),
  });
  const start = useMutation({
    mutationFn: () => unwrap(api.POST("/api/projects/{id}/audit/", byId(project.id))),
    onSettled: () => queryClient.invalidateQueries({ queryKey }),
  });
  const decisions = useDecisions(project);
  useKeys({ "mod+z": decisions.undo });
  const job = audit.data?.job;
  const startButton = (
    <Button
      variant={job ? "default" : "filled"}
      disabled={!project.counts.finished || project.is_archived || Boolean(job && isActive(job))}
      loading={start.isPending}
      onClick={() => start.mutate()}
    >
      {t(job ? "audit.again" : "audit.start")}
    </Button>
  );
  const list = search.get("list") === "kept" ? "kept" : "waiting";
  const isDone = job?.status === "succeeded";
  return (
    <Loaded query={audit}>
      {({ count, kept, findings }) => (
        <>
          {job ? (
            <Group gap="sm">
              <SegmentedControl
                value={list}
                onChange={(to) => setSearch(to === "kept" ? { list: to } : {}, { replace: true })}
                data={[
                  { value: "waiting", label: t("audit.waiting", { count }) },
                  { value: "kept", label: t("audit.kept", { count: kept }) },
                ]}
              />
              <Text size="sm" c="dimmed" flex="1 1 200px">
                {isDone &&
                  job.finished_at &&
                  t("audit.checked", {
                    count: job.report?.counts.audited,
                    time: when(job.finished_at),
                  })}
              </Text>
              {startButton}
            </Group>
          ) : (
            <Empty action={startButton}>
              {t(project.counts.finished ? "audit.hint" : "audit.nothingFinished")}
            </Empty>
          )}
          {start.error && <Outcome isFailure>{start.error.message}</Outcome>}
          {job && !isDone && <JobCard {...{ job, project }} />}
          {list === "kept" ? (
            <KeptCases {...{ project, decisions }} />
          ) : (
            <Findings {...{ project, findings, decisions }} />
          )}
          {list === "waiting" && isDone && !count && <Empty>{t("audit.noneWaiting")}</Empty>}
          <LastDecision project={project.id} decisions={decisions} />
        </>
      )}
    </Loaded>
  );
}
