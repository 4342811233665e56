import { Button, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import { ApiError } from "../../api/errors";
import { queryClient } from "../../api/queries";
import type { Job, Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { Dialog } from "../../ui/Dialog";
import { Panel } from "../../ui/Panel";
import { TypedConfirmation } from "../../ui/TypedConfirmation";
import { useLocale } from "./strings";

const deletionKey = (id: number) => ["projects", id, "jobs", "delete_project"];

/** The job that is deleting the project, if any. Once the project is gone, so is this page. */
export function useDeletion(id: number): Job | undefined {
  const navigate = useNavigate();
  const { data } = useQuery({
    queryKey: deletionKey(id),
    async queryFn() {
      const params = { path: { id }, query: { kind: "delete_project" as const, page_size: 1 } };
      try {
        return (await unwrap(api.GET("/api/projects/{id}/jobs/", { params }))).results;
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 404)) throw error;
        await navigate("/", { replace: true });
        return [];
      }
    },
    refetchInterval: ({ state }) => (state.data?.length ? 700 : false),
  });
  return data?.[0];
}

export function DeleteProject({ project }: { project: Project }) {
  const { t } = useLocale();
  const [isAsking, setAsking] = useState(false);
  const deletion = useCreate({
    send: (body: { confirm: string }, headers) =>
      unwrap(api.POST("/api/projects/{id}/deletion/", { ...byId(project.id), headers, body })),
    onSuccess: (job) => queryClient.setQueryData(deletionKey(project.id), [job]),
  });
  const close = () => setAsking(false);
  return (
    <Panel
      title={t("settings.delete")}
      hint={t("settings.deleteHint")}
      action={
        <Button variant="outline" color="red.9" onClick={() => setAsking(true)}>
          {t("settings.deleteAsk")}
        </Button>
      }
    >
      {isAsking && (
        <Dialog title={t("settings.delete")} size={520} keys={{}} onClose={close}>
          <Stack gap="sm">
            <Text size="sm">{t("settings.deleteGoes")}</Text>
            <Text size="sm">{t("settings.deleteStays")}</Text>
            <TypedConfirmation
              name={project.name}
              deed={t("settings.delete")}
              request={deletion}
              onConfirm={(confirm) => deletion.mutate({ confirm })}
              onCancel={close}
            />
          </Stack>
        </Dialog>
      )}
    </Panel>
  );
}
