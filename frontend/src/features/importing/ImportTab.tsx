import { Button, Paper, SimpleGrid, Stack, Text, Textarea, TextInput, Title } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { useJobs } from "../../api/jobs";
import type { Job, Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { JobCard } from "../../ui/jobs/JobCard";
import { useKind } from "../../ui/kind";
import { Preview } from "./Preview";
import { useLocale } from "./strings";

// The server's own limit. Past it, a browser reports a broken connection and not the refusal.
const MAX_UPLOAD_MB = 200;

export function ImportTab({ project }: { project: Project }) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const [staged, setStaged] = useState<number>();
  const [title, setTitle] = useState("");
  const [text, setText] = useState("");
  // The import that was just started stands above the forms, where its refusals are seen.
  const [started, setStarted] = useState<number>();
  const jobs = useJobs(project.id, "import");
  const card = (job: Job) => <JobCard key={job.id} job={job} project={project} isLatest />;

  async function send(files: File[]) {
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD_MB * 2 ** 20) {
      throw new Error(t("import.tooLarge", { limit: MAX_UPLOAD_MB }));
    }
    const form = new FormData();
    for (const file of files) form.append("files", file);
    const body = { body: { files: [] }, bodySerializer: () => form };
    const stored = api.POST("/api/projects/{id}/uploads/", { ...byId(project.id), ...body });
    setStaged((await unwrap(stored)).id);
  }

  const upload = useMutation({ mutationFn: send });
  const paste = useMutation({
    mutationFn: () => {
      const line = JSON.stringify(kind.pastedRecord(title, text));
      return send([new File([line], `${t("import.pastedName")}.jsonl`)]);
    },
    // The text stays in its box, since the job may yet refuse it.
  });

  if (staged !== undefined) {
    const close = (job?: Job) => {
      setStaged(undefined);
      if (job) setStarted(job.id);
    };
    return <Preview upload={staged} project={project} onClose={close} />;
  }
  return (
    <>
      {jobs.filter(({ id }) => id === started).map(card)}
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <Paper withBorder p="md">
          <Stack h="100%">
            <Title order={2} size="h5">
              {t("import.upload")}
            </Title>
            <Dropzone
              onDrop={(files) => upload.mutate(files)}
              loading={upload.isPending}
              useFsAccessApi={false}
              inputProps={{ "aria-label": t("import.upload") }}
              flex={1}
              styles={{ inner: { height: "100%" } }}
            >
              <Stack align="center" justify="center" gap={6} h="100%" mih={140} ta="center">
                <IconUpload size={32} stroke={1.5} />
                <Text>{t("import.drop")}</Text>
                <Text size="sm" c="dimmed" style={{ textWrap: "balance" }}>
                  {kind.t("formats")}
                </Text>
                <Text size="xs" c="dimmed">
                  {t("import.limit", { limit: MAX_UPLOAD_MB })}
                </Text>
              </Stack>
            </Dropzone>
            <ErrorAlert error={upload.error} />
          </Stack>
        </Paper>
        <Paper withBorder p="md">
          <Stack gap="sm">
            <Title order={2} size="h5">
              {kind.t("paste")}
            </Title>
            <TextInput
              label={t("import.title")}
              value={title}
              onChange={(event) => setTitle(event.target.value)}
            />
            <Textarea
              label={kind.t("text")}
              rows={6}
              value={text}
              onChange={(event) => setText(event.target.value)}
              onFocus={(event) => paste.isSuccess && event.target.select()}
            />
            <ErrorAlert error={paste.error} />
            <Button
              disabled={!text.trim()}
              loading={paste.isPending}
              onClick={() => paste.mutate()}
            >
              {t("import.preview")}
            </Button>
          </Stack>
        </Paper>
      </SimpleGrid>
      {jobs.filter(({ id }) => id !== started).map(card)}
    </>
  );
}
