import "./preview.css";

import {
  Alert,
  Anchor,
  Box,
  Button,
  Checkbox,
  Group,
  Loader,
  Paper,
  Stack,
  Text,
  Title,
} from "@mantine/core";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import { ApiError } from "../../api/errors";
import { refreshProject } from "../../api/queries";
import type { Job, Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { Names } from "../../ui/pseudonyms/Names";
import { Files } from "./Files";
import { LabelFields } from "./LabelFields";
import { FIRST_WINDOW, type PreparedProps, toRequest, wishesOf } from "./prepared";
import { useLocale } from "./strings";
import { Total } from "./Total";
import type { ImportRequest } from "./types";

interface Props extends PreparedProps {
  project: Project;
  /** With the job, if the files are being imported. */
  onClose: (job?: Job) => void;
}

/** How the uploaded files would be read, before anything is stored. */
export function Preview({ prepared, change, project, onClose }: Props) {
  const { t, say } = useLocale();
  const { upload, reading, window } = prepared;
  const { hasPseudonyms } = useKind(project.kind);
  const pseudonyms = wishesOf(prepared);
  const preview = useQuery({
    queryKey: ["uploads", upload, reading, window, pseudonyms, project.openers, project.closers],
    queryFn() {
      const body = { ...reading, ...window, pseudonyms };
      return unwrap(api.POST("/api/uploads/{id}/preview/", { ...byId(upload), body }));
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0, // what is a duplicate depends on what has been imported since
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
  const isGone = [preview.error, start.error].some(
    (error) => error instanceof ApiError && error.status === 404,
  );
  const files = preview.data?.files ?? [];
  const hasLabels = files.some(({ counts }) => counts.labelled > 0);
  const mayLackFacts =
    preview.data?.has_more ||
    files.some(({ counts, is_read_whole }) => counts.refused || !is_read_whole);
  const lacksSource = prepared.labels === "predictions" && !prepared.source.trim();

  return (
    <Paper withBorder component="section" aria-label={t("import.preview")}>
      <Stack p="md" gap="xs">
        <Group gap="sm">
          <Title order={2} size="h5">
            {t("import.preview")}
          </Title>
          {preview.data && !isGone && (
            <Group gap="0 12px" flex="1 1 220px">
              <Total files={files} hasMore={preview.data.has_more} />
              <Text size="sm" c="dimmed">
                {t("preview.hint")}
              </Text>
            </Group>
          )}
          <Group gap="sm" ml="auto">
            {preview.isPlaceholderData && <Loader size="xs" />}
            <Button variant="default" loading={discard.isPending} onClick={() => discard.mutate()}>
              {t(isGone ? "common.close" : "common.cancel")}
            </Button>
            <Button
              loading={start.isPending}
              disabled={isGone || lacksSource}
              onClick={() => start.mutate(toRequest(prepared))}
            >
              {t("preview.start")}
            </Button>
          </Group>
        </Group>
        {isGone ? (
          <Alert color="orange">{t("preview.gone")}</Alert>
        ) : (
          <>
            {preview.data?.adoption && <Alert py="xs">{say(preview.data.adoption)}</Alert>}
            {hasPseudonyms && (
              <Checkbox
                label={t("pseudonyms.replace")}
                description={t(pseudonyms ? "pseudonyms.on" : "pseudonyms.off")}
                checked={Boolean(pseudonyms)}
                onChange={({ target }) => change({ keepsNames: !target.checked })}
              />
            )}
            {hasPseudonyms && pseudonyms && (
              <Box ml={32}>
                <Names
                  replaced={preview.data?.replaced}
                  isPartial={preview.data?.has_more || files.some((one) => !one.is_read_whole)}
                  wishes={pseudonyms}
                  onChange={(wishes) => change({ wishes })}
                />
              </Box>
            )}
            {(hasLabels || preview.data?.has_more || prepared.labels !== "none") && (
              <LabelFields {...{ prepared, change }} areSeen={hasLabels} />
            )}
            {preview.data?.has_passages && (mayLackFacts || reading.keep_unfound) && (
              <Group gap="4px 24px">
                <Checkbox
                  label={t("phrases.keep")}
                  checked={reading.keep_unfound}
                  onChange={({ target }) =>
                    change({
                      reading: { ...reading, keep_unfound: target.checked },
                      window: FIRST_WINDOW,
                    })
                  }
                />
                <Anchor component={Link} to={`/projects/${project.id}/pre-annotation`} size="sm">
                  {t("phrases.add")}
                </Anchor>
              </Group>
            )}
            <ErrorAlert error={start.error} />
          </>
        )}
      </Stack>
      {!isGone && (
        <Loaded query={preview}>
          {({ has_more }) =>
            files.length > 0 ? (
              <Files
                {...{ prepared, change, project, files }}
                hasMore={has_more}
                isStale={preview.isPlaceholderData}
              />
            ) : (
              <Text c="dimmed" p="md" pt={0}>
                {t("preview.noFiles")}
              </Text>
            )
          }
        </Loaded>
      )}
    </Paper>
  );
}
