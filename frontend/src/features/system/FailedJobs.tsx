import { Button, Table, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Panel } from "../../ui/Panel";
import { JobName } from "./JobName";
import { useLocale } from "./strings";
import type { SystemJob } from "./types";

export function FailedJobs({ jobs, onRetry }: { jobs: SystemJob[]; onRetry: () => unknown }) {
  const { t, say, when } = useLocale();
  const retry = useMutation({
    mutationFn: (id: number) => unwrap(api.POST("/api/jobs/{id}/retry/", byId(id))),
    onSettled: onRetry,
  });
  return (
    <Panel title={t("system.failed")} hint={t(jobs.length ? "system.failedHint" : "system.none")}>
      <ErrorAlert error={retry.error} />
      {jobs.length > 0 && (
        <Table>
          <Table.Tbody>
            {jobs.map((job) => (
              <Table.Tr key={job.id}>
                <Table.Td w="28%" valign="top">
                  <JobName job={job} />
                </Table.Td>
                <Table.Td className="user-text" valign="top">
                  {job.error && say(job.error)}
                  <Text size="sm" c="dimmed">
                    {job.finished_at && when(job.finished_at)}
                  </Text>
                </Table.Td>
                <Table.Td align="right" w={1}>
                  <Button
                    size="xs"
                    variant="default"
                    loading={retry.isPending && retry.variables === job.id}
                    onClick={() => retry.mutate(job.id)}
                  >
                    {t("common.retry")}
                  </Button>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Panel>
  );
}
