import { Alert, Button, Group, Loader, Stack, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { Dialog } from "../../ui/Dialog";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Names } from "../../ui/pseudonyms/Names";
import { NO_WISHES } from "../../ui/pseudonyms/wishes";
import { useLocale } from "./strings";
import type { Target } from "./types";

interface Props {
  project: Project;
  target: Target;
  onStarted: (job: number) => void;
  onClose: () => void;
}

export function PseudonymsDialog({ project, target, onStarted, onClose }: Props) {
  const { t } = useLocale();
  const [pseudonyms, setPseudonyms] = useState(NO_WISHES);
  const path = byId(project.id);
  const body = { ...target, pseudonyms };
  const preview = useQuery({
    queryKey: ["pseudonyms", project.id, body],
    queryFn: () => unwrap(api.POST("/api/projects/{id}/pseudonyms/preview/", { ...path, body })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const start = useCreate({
    send: (given: typeof body, headers) =>
      unwrap(api.POST("/api/projects/{id}/pseudonyms/", { ...path, headers, body: given })),
    onSuccess(job) {
      onStarted(job.id);
      onClose();
      void refreshProject(project.id);
    },
  });
  const { data } = preview;
  return (
    <Dialog title={t("pseudonyms.title")} size={640} keys={{}} onClose={onClose}>
      <Stack gap="sm">
        {data && <Text size="sm">{t("pseudonyms.does", { count: data.texts })}</Text>}
        <Names
          replaced={data?.replaced}
          isPartial={Boolean(data && data.read < data.texts)}
          wishes={pseudonyms}
          onChange={setPseudonyms}
        />
        <Alert color="orange" py="xs">
          {t("pseudonyms.stays")}
        </Alert>
        <ErrorAlert error={preview.error ?? start.error} />
        <Group justify="flex-end" gap="sm">
          {preview.isFetching && <Loader size="xs" />}
          <Button variant="default" onClick={onClose}>
            {t("common.cancel")}
          </Button>
          <Button disabled={!data} loading={start.isPending} onClick={() => start.mutate(body)}>
            {t("pseudonyms.start")}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
