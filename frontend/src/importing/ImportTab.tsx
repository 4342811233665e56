import {
  Button,
  Checkbox,
  Paper,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
  TextInput,
  Title,
} from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../api/client";
import { refreshProject } from "../api/queries";
import type { Job, Project } from "../api/types";
import { useLocale } from "../i18n";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { Problem } from "../shell/Problem";

// The server's own limit. Past it, a browser reports a broken connection and not the refusal.
const MAX_UPLOAD_MB = 200;

export function ImportTab({ project }: { project: Project }) {
  const { t } = useLocale();
  const [gold, setGold] = useState(false);
  const [title, setTitle] = useState("");
  const [text, setText] = useState("");
  // The import that was just started stands above the forms, where its refusals are seen.
  const [started, setStarted] = useState<number>();
  const jobs = useJobs(project.id, "import");
  const card = (job: Job) => <JobCard key={job.id} job={job} project={project} isLatest />;

  async function send(files: File[], isGold: boolean) {
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD_MB * 2 ** 20) {
      throw new Error(t("import.tooLarge", { limit: MAX_UPLOAD_MB }));
    }
    const form = new FormData();
    for (const file of files) form.append("files", file);
    form.append("gold", String(isGold));
    const body = { body: { files: [] }, bodySerializer: () => form };
    const job = await unwrap(
      api.POST("/api/projects/{id}/imports/", { ...byId(project.id), ...body }),
    );
    setStarted(job.id);
    await refreshProject(project.id);
  }

  const upload = useMutation({ mutationFn: (files: File[]) => send(files, gold) });
  const paste = useMutation({
    mutationFn: () => {
      const line = JSON.stringify({ title, text, name: title.trim() || undefined });
      return send([new File([line], `${t("import.pastedName")}.jsonl`)], false);
    },
    // The text stays in its box, since the job may yet refuse it.
  });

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
                  {t("import.formats", { limit: MAX_UPLOAD_MB })}
                </Text>
              </Stack>
            </Dropzone>
            <Checkbox
              label={t("import.gold")}
              description={t("import.goldHint")}
              checked={gold}
              onChange={(event) => setGold(event.target.checked)}
            />
            <Problem error={upload.error} />
          </Stack>
        </Paper>
        <Paper withBorder p="md">
          <Stack gap="sm">
            <Title order={2} size="h5">
              {t("import.paste")}
            </Title>
            <TextInput
              label={t("import.title")}
              value={title}
              onChange={(event) => setTitle(event.target.value)}
            />
            <Textarea
              label={t("import.text")}
              rows={6}
              value={text}
              onChange={(event) => setText(event.target.value)}
              onFocus={(event) => paste.isSuccess && event.target.select()}
            />
            <Problem error={paste.error} />
            <Button
              disabled={!text.trim()}
              loading={paste.isPending}
              onClick={() => paste.mutate()}
            >
              {t("import.add")}
            </Button>
          </Stack>
        </Paper>
      </SimpleGrid>
      {jobs.filter(({ id }) => id !== started).map(card)}
    </>
  );
}
