import { Button, Group, Paper, Radio, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../api/client";
import { refreshProject } from "../api/queries";
import type { Project } from "../api/types";
import { useLocale } from "../i18n";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { Problem } from "../shell/Problem";

const FORMATS = { articles: ["mcdtb", "jsonl"], judgments: ["jsonl", "bio"] } as const;

export function ExportTab({ project }: { project: Project }) {
  const { t } = useLocale();
  const { kind } = project;
  const [format, setFormat] = useState<string>(FORMATS[kind][0]);
  const count = project.counts.finished;
  const jobs = useJobs(project.id, "export");
  const start = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/projects/{id}/exports/", { ...byId(project.id), body: { format } })),
    onSuccess: () => refreshProject(project.id),
  });
  return (
    <>
      <Paper withBorder p="md">
        <Stack>
          <Radio.Group value={format} onChange={setFormat} label={t("export.format")}>
            <Group mt="xs" gap="xl" align="start">
              {FORMATS[kind].map((name) => (
                <Radio
                  key={name}
                  value={name}
                  label={t(`export.${name}`)}
                  description={t(
                    name === "jsonl" ? `kinds.${kind}.jsonlHint` : `export.${name}Hint`,
                  )}
                />
              ))}
            </Group>
          </Radio.Group>
          <Group>
            <Button disabled={!count} loading={start.isPending} onClick={() => start.mutate()}>
              {t("export.start")}
            </Button>
            <Text size="sm" c="dimmed">
              {count
                ? t(`kinds.${kind}.exportScope`, { count })
                : t(`kinds.${kind}.nothingSubmitted`)}
            </Text>
          </Group>
          <Problem error={start.error} />
        </Stack>
      </Paper>
      {jobs.map((job, at) => (
        <JobCard key={job.id} job={job} project={project} isLatest={at === 0} />
      ))}
    </>
  );
}
