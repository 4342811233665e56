import { Button, Paper, SimpleGrid, Stack, Text, Textarea, TextInput, Title } from "@mantine/core";
import { Dropzone, type FileWithPath } from "@mantine/dropzone";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import type { Job, Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKind } from "../../ui/kind";
import { useDraft } from "../../ui/useDraft";
import { History } from "./History";
import { prepare, type Prepared } from "./prepared";
import { Preview } from "./Preview";
import { useLocale } from "./strings";

// The server's own limit. Past it, a browser reports a broken connection and not the refusal.
const MAX_UPLOAD_MB = 200;

interface Pasted {
  title: string;
  text: string;
}

/** With its folders, since one that is named train, dev or test sets its part. */
const pathOf = ({ path, name }: FileWithPath) => path?.replace(/^\.?\//, "") ?? name;

/** As 20310307-173005, in local time. */
const timeStamp = () => new Date().toLocaleString("sv").replace(/[-:]/g, "").replace(" ", "-");

export function ImportTab({ project }: { project: Project }) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const [prepared, setPrepared] = useDraft<Prepared>(`import.${project.id}`);
  const [pasted, setPasted] = useDraft<Pasted>(`paste.${project.id}`);
  // Once it is imported it is no draft, and it stays in its box, since the job may yet refuse it.
  const [sent, setSent] = useState<Pasted>({ title: "", text: "" });
  const { title, text } = pasted ?? sent;
  const [started, setStarted] = useState<number>();

  async function send(files: FileWithPath[], isPasted = false) {
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD_MB * 2 ** 20) {
      throw new Error(t("import.tooLarge", { limit: MAX_UPLOAD_MB }));
    }
    const form = new FormData();
    for (const file of files) {
      form.append("files", file);
      form.append("paths", pathOf(file));
    }
    const body = { body: { files: [] }, bodySerializer: () => form };
    const stored = api.POST("/api/projects/{id}/uploads/", { ...byId(project.id), ...body });
    setPrepared(prepare((await unwrap(stored)).id, isPasted));
  }

  const upload = useMutation({ mutationFn: (files: FileWithPath[]) => send(files) });
  const paste = useMutation({
    mutationFn: () => {
      const line = JSON.stringify(kind.pastedRecord(title, text));
      return send([new File([line], `${t("import.pastedName")}-${timeStamp()}.jsonl`)], true);
    },
  });

  if (prepared) {
    const close = (job?: Job) => {
      setPrepared(undefined);
      if (job) setStarted(job.id);
      if (job && prepared.isPasted) {
        setSent({ title, text });
        setPasted(undefined);
      }
    };
    const change = (changes: Partial<Prepared>) =>
      setPrepared((now) => now && { ...now, ...changes });
    return <Preview key={prepared.upload} {...{ prepared, change, project }} onClose={close} />;
  }
  return (
    <>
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
              onChange={(event) => setPasted({ text, title: event.target.value })}
            />
            <Textarea
              label={kind.t("text")}
              rows={3}
              value={text}
              onChange={(event) => setPasted({ title, text: event.target.value })}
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
      <History {...{ project, started }} />
    </>
  );
}
