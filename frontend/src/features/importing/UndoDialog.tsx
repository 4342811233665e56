import { Button, Checkbox, Group, List, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { Dialog } from "../../ui/Dialog";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Loaded } from "../../ui/Loaded";
import { useLocale } from "./strings";

const COUNTED = ["untouched", "worked_on", "additions", "built_on", "parts", "protected"] as const;

interface Props {
  project: Project;
  batch: number;
  name: string;
  onStarted: (job: number) => void;
  onClose: () => void;
}

export function UndoDialog({ project, batch, name, onStarted, onClose }: Props) {
  const { t } = useLocale();
  const [deletesWork, setDeletesWork] = useState(false);
  const preview = useQuery({
    queryKey: ["undoing", batch],
    queryFn: () => unwrap(api.POST("/api/batches/{id}/undo/preview/", byId(batch))),
    gcTime: 0,
  });
  const undo = useCreate({
    send: (body: { delete_work: boolean }, headers) =>
      unwrap(api.POST("/api/batches/{id}/undo/", { ...byId(batch), headers, body })),
    onSuccess(job) {
      onStarted(job.id);
      onClose();
      void refreshProject(project.id);
    },
  });
  return (
    <Dialog title={t("undo.title", { name })} size={520} keys={{}} onClose={onClose}>
      <Loaded query={preview}>
        {(counts) => (
          <Stack gap="sm">
            <List size="sm" spacing={2}>
              {COUNTED.map((what) => {
                const line = what === "worked_on" && deletesWork ? "deleted_work" : what;
                return (
                  counts[what] > 0 && (
                    <List.Item key={what}>{t(`undo.${line}`, { count: counts[what] })}</List.Item>
                  )
                );
              })}
              <List.Item>{t("undo.files")}</List.Item>
              <List.Item>{t("undo.unchanged")}</List.Item>
            </List>
            {counts.worked_on > 0 && (
              <Checkbox
                label={t("undo.deleteWork")}
                checked={deletesWork}
                onChange={(event) => setDeletesWork(event.target.checked)}
              />
            )}
            <ErrorAlert error={undo.error} />
            <Group justify="end" gap="xs">
              <Button variant="default" onClick={onClose}>
                {t("common.cancel")}
              </Button>
              <Button
                color="red.9"
                loading={undo.isPending}
                onClick={() => undo.mutate({ delete_work: deletesWork })}
              >
                {t("undo.confirm")}
              </Button>
            </Group>
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}
