import "./preview.css";

import {
  Badge,
  Button,
  Checkbox,
  Group,
  Loader,
  NavLink,
  Paper,
  Stack,
  Text,
  Title,
} from "@mantine/core";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Job, Project, ReadOptions } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { FileView } from "./FileView";
import { OptionFields } from "./OptionFields";
import { useLocale } from "./strings";
import type { ImportRequest } from "./types";

interface Props {
  upload: number;
  project: Project;
  /** With the job, if the files are being imported. */
  onClose: (job?: Job) => void;
}

/** How the uploaded files would be read, before anything is stored. */
export function Preview({ upload, project, onClose }: Props) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const [shown, setShown] = useState(0);
  const [gold, setGold] = useState(false);
  const [reading, setReading] = useState({
    options: {} as ReadOptions,
    files: {} as Record<string, ReadOptions>,
  });
  const preview = useQuery({
    queryKey: ["uploads", upload, reading],
    queryFn: () =>
      unwrap(api.POST("/api/uploads/{id}/preview/", { ...byId(upload), body: reading })),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0, // SQLite may give a later upload the same id
  });
  const start = useCreate({
    send: (body: ImportRequest, headers) =>
      unwrap(api.POST("/api/uploads/{id}/import/", { ...byId(upload), body, headers })),
    onSuccess: async (job) => {
      await refreshProject(project.id);
      onClose(job);
    },
  });
  const discard = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/uploads/{id}/", byId(upload))),
    onSettled: () => onClose(),
  });
  const hasLabels = preview.data?.files.some(({ documents }) =>
    documents.some((one) => one.is_labelled),
  );

  return (
    <Paper withBorder component="section" aria-label={t("import.preview")}>
      <Stack p="md" gap="xs">
        <Group gap="sm">
          <Title order={2} size="h5">
            {t("import.preview")}
          </Title>
          <Text size="sm" c="dimmed" flex={1}>
            {t("preview.hint")}
          </Text>
          {preview.isPlaceholderData && <Loader size="xs" />}
          <Button variant="default" loading={discard.isPending} onClick={() => discard.mutate()}>
            {t("common.cancel")}
          </Button>
          <Button loading={start.isPending} onClick={() => start.mutate({ ...reading, gold })}>
            {t("preview.start")}
          </Button>
        </Group>
        {(hasLabels || preview.data?.has_more) && (
          <Checkbox
            label={t("preview.gold")}
            description={t("preview.goldHint")}
            checked={gold}
            onChange={(event) => setGold(event.target.checked)}
          />
        )}
        <ErrorAlert error={start.error} />
      </Stack>
      <Loaded query={preview}>
        {({ files, has_more }) => {
          const file = files[shown];
          const options = reading.files[file.name] ?? reading.options;
          return (
            <div className="preview">
              <nav aria-label={t("preview.files")}>
                {files.map(({ name, refusals, documents }, at) => (
                  <NavLink
                    key={at}
                    component="button"
                    className="user-text"
                    label={name}
                    active={at === shown}
                    onClick={() => setShown(at)}
                    rightSection={
                      refusals.length > 0 && (
                        <Badge
                          variant="light"
                          color={documents.length ? "orange" : "red"}
                          tt="none"
                        >
                          {t(documents.length ? "preview.partly" : "preview.unread")}
                        </Badge>
                      )
                    }
                  />
                ))}
                {has_more && (
                  <Text size="xs" c="dimmed" p="sm">
                    {t("preview.moreFiles")}
                  </Text>
                )}
              </nav>
              <Stack p="md">
                <OptionFields
                  file={file}
                  kind={kind}
                  options={options}
                  onChange={(own) =>
                    setReading({ ...reading, files: { ...reading.files, [file.name]: own } })
                  }
                  onShare={
                    files.length > 1 && options !== reading.options
                      ? () => setReading({ options, files: {} })
                      : undefined
                  }
                />
                <FileView file={file} kind={kind} />
              </Stack>
            </div>
          );
        }}
      </Loaded>
    </Paper>
  );
}
