import { Badge, Button, Group, Paper, Table, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../api/client";
import { refreshProject } from "../api/queries";
import type { Project } from "../api/types";
import { useLocale } from "../i18n";
import { JobCard } from "../jobs/JobCard";
import { isActive, useJobs } from "../jobs/useJobs";
import { SplitSwitch } from "../projects/SplitSwitch";
import { Loaded } from "../shell/Loaded";
import { Problem } from "../shell/Problem";

export function ModelsTab({ project }: { project: Project }) {
  const { t, when } = useLocale();
  const { kind } = project;
  const count = project.counts.finished;
  const job = useJobs(project.id, "train").at(0);
  const versions = useQuery({
    queryKey: ["projects", project.id, "models"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/models/", byId(project.id))),
  });
  const onSuccess = () => refreshProject(project.id);
  const retrain = useMutation({
    mutationFn: () => unwrap(api.POST("/api/projects/{id}/trainings/", byId(project.id))),
    onSuccess,
  });
  const activate = useMutation({
    mutationFn: (id: number) => unwrap(api.POST("/api/models/{id}/activate/", byId(id))),
    onSuccess,
  });
  const splitting = useMutation({
    mutationFn: (split_units: boolean) =>
      unwrap(api.PATCH("/api/projects/{id}/", { ...byId(project.id), body: { split_units } })),
    onSuccess,
  });
  return (
    <>
      <Paper withBorder p="md">
        <Group wrap="nowrap">
          <Button
            flex="none"
            disabled={!count || (job && isActive(job))}
            loading={retrain.isPending}
            onClick={() => retrain.mutate()}
          >
            {t("models.retrain")}
          </Button>
          <Text size="sm" c="dimmed">
            {count ? t(`kinds.${kind}.trainScope`, { count }) : t(`kinds.${kind}.nothingSubmitted`)}
          </Text>
        </Group>
      </Paper>
      {kind === "judgments" && (
        <Paper withBorder p="md">
          <SplitSwitch
            isOn={splitting.isPending ? splitting.variables : project.split_units}
            onChange={splitting.mutate}
          />
        </Paper>
      )}
      <Problem error={retrain.error ?? activate.error ?? splitting.error} />
      {job && <JobCard job={job} project={project} isLatest />}
      <Loaded query={versions}>
        {(rows) => (
          <Paper withBorder>
            <Table horizontalSpacing="md" verticalSpacing="sm">
              <Table.Caption mb="xs">{t("models.activateHint")}</Table.Caption>
              <Table.Tbody>
                {rows.map((version) => (
                  <Table.Tr key={version.id} h={56}>
                    <Table.Th>{t("models.version", { number: version.number })}</Table.Th>
                    <Table.Td>
                      {version.parent_number
                        ? t(`kinds.${kind}.origin`, {
                            parent: version.parent_number,
                            count: version.trained_on,
                          })
                        : t("models.starter")}
                    </Table.Td>
                    <Table.Td c="dimmed">{when(version.created_at)}</Table.Td>
                    <Table.Td ta="right">
                      {version.is_active ? (
                        <Badge tt="none">{t("models.active")}</Badge>
                      ) : (
                        <Button
                          size="xs"
                          variant="default"
                          disabled={activate.isPending}
                          onClick={() => activate.mutate(version.id)}
                        >
                          {t("models.activate")}
                        </Button>
                      )}
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </Paper>
        )}
      </Loaded>
    </>
  );
}
