import { Alert, Button, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useCallback, useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { isActive } from "../../api/jobs";
import { queryClient } from "../../api/queries";
import type { Project, Schemas } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { JobCard } from "../../ui/jobs/JobCard";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { useKeys } from "../../ui/useKeys";
import { FindingCard } from "./FindingCard";
import { useLocale } from "./strings";

type Finding = Schemas["Finding"];
/** Without a label, the case is kept. */
type Decision = { finding: Finding; label?: string };

const setKept = (id: number, is_kept: boolean) =>
  unwrap(api.PUT("/api/findings/{id}/", { ...byId(id), body: { is_kept } }));

/** Carries it out, and returns the way to undo it. */
async function carryOut({ finding: { id, hit }, label }: Decision) {
  if (!label) return setKept(id, true).then(() => () => setKept(id, false).then(() => []));
  const body = { label, revision: hit.revision };
  const { sweep } = await unwrap(api.POST("/api/findings/{id}/", { ...byId(id), body }));
  return async () =>
    (await unwrap(api.POST("/api/relabellings/{id}/undo/", byId(sweep ?? 0)))).left;
}

export function AuditTab({ project }: { project: Project }) {
  const { t, say, when } = useLocale();
  const queryKey = ["projects", project.id, "audit"];
  const audit = useQuery({
    queryKey,
    queryFn: () => unwrap(api.GET("/api/projects/{id}/audit/", byId(project.id))),
    refetchInterval: ({ state }) => (state.data?.job && isActive(state.data.job) ? 1000 : false),
  });
  const onSettled = () => queryClient.invalidateQueries({ queryKey });
  const start = useMutation({
    mutationFn: () => unwrap(api.POST("/api/projects/{id}/audit/", byId(project.id))),
    onSettled,
  });
  const [wayBack, setWayBack] = useState<{ undo: Awaited<ReturnType<typeof carryOut>> }>();
  const deciding = useMutation({
    mutationFn: carryOut,
    onSuccess: (undo) => setWayBack({ undo }),
    onSettled,
  });
  const undoing = useMutation({
    mutationFn: async () => wayBack?.undo(),
    onSuccess: () => setWayBack(undefined),
    onSettled,
  });
  const isBusy = deciding.isPending || undoing.isPending || project.is_archived;
  const decide = (finding: Finding, label?: string) =>
    !isBusy && deciding.mutate({ finding, label });
  // The keys act on the first card that is in sight.
  const [inSight, setInSight] = useState<Record<number, boolean>>({});
  const onSight = useCallback(
    (id: number, isInSight: boolean) => setInSight((all) => ({ ...all, [id]: isInSight })),
    [],
  );
  const first = audit.data?.findings.find(({ id }) => inSight[id]);
  const isOther = first && first.proposed !== first.hit.label;
  useKeys(
    {
      y: first && (() => decide(first)),
      c: isOther ? () => decide(first, first.proposed) : undefined,
      "mod+z": wayBack && !isBusy ? undoing.mutate : undefined,
    },
    { subject: first?.id },
  );
  return (
    <Loaded query={audit}>
      {({ job, count, findings }) => (
        <>
          <Panel
            title={t("audit.title")}
            hint={t("audit.hint")}
            action={
              <Button
                variant={job ? "default" : "filled"}
                disabled={
                  !project.counts.finished || project.is_archived || Boolean(job && isActive(job))
                }
                loading={start.isPending}
                onClick={() => start.mutate()}
              >
                {t(job ? "audit.again" : "audit.start")}
              </Button>
            }
          >
            {job?.finished_at && job.status === "succeeded" && (
              <Group gap="sm" mih={26}>
                <Text size="sm" role="status">
                  {t("audit.waiting", {
                    count,
                    audited: job.report?.counts.audited,
                    time: when(job.finished_at),
                  })}
                </Text>
                {wayBack && (
                  <Button
                    size="compact-sm"
                    variant="default"
                    disabled={isBusy}
                    onClick={() => undoing.mutate()}
                  >
                    {t("audit.undo")}
                  </Button>
                )}
              </Group>
            )}
            <ErrorAlert error={start.error ?? deciding.error ?? undoing.error} />
            {!wayBack &&
              undoing.data?.map(({ item, reason }) => (
                <Alert key={item} color="orange" py="xs">
                  {say(reason)}
                </Alert>
              ))}
          </Panel>
          {job && job.status !== "succeeded" && <JobCard {...{ job, project }} />}
          {findings.map((finding) => (
            <FindingCard
              key={finding.id}
              {...{ project, finding, isBusy, onSight }}
              hasKeys={finding === first}
              onDecide={(label) => decide(finding, label)}
            />
          ))}
        </>
      )}
    </Loaded>
  );
}
