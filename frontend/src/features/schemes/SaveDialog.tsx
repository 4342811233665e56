import { Alert, Button, Group, List, Loader, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { queryClient, refreshProject } from "../../api/queries";
import type { Project, Schemas } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { schemeQuery } from "../../api/useScheme";
import { Dialog } from "../../ui/Dialog";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useLocale } from "./strings";

interface Props {
  project: Project;
  asked: Schemas["SchemeEditRequest"];
  onSaved: () => void;
  onClose: () => void;
}

/** What saving would do, and to how much work. */
export function SaveDialog({ project, asked, onSaved, onClose }: Props) {
  const { t, say } = useLocale();
  const preview = useQuery({
    queryKey: ["scheme preview", project.id, asked],
    queryFn: () =>
      unwrap(api.POST("/api/projects/{id}/scheme/preview/", { ...byId(project.id), body: asked })),
    gcTime: 0,
  });
  const save = useCreate({
    send: (body: typeof asked & { confirm: boolean }, headers) =>
      unwrap(
        api.POST("/api/projects/{id}/scheme/changes/", { ...byId(project.id), body, headers }),
      ),
    async onSuccess(scheme) {
      await refreshProject(project.id);
      queryClient.setQueryData(schemeQuery(project.id).queryKey, scheme);
      onSaved();
      onClose();
    },
  });
  const uses = Object.entries(preview.data?.uses ?? {});
  const count = uses.reduce((sum, [, times]) => sum + times, 0);
  const sentences = (messages: Schemas["Message"][]) =>
    messages.length > 0 && (
      <List size="sm" className="user-text">
        {messages.map((message, at) => (
          <List.Item key={at}>{say(message)}</List.Item>
        ))}
      </List>
    );
  function close() {
    if (preview.error || save.error) void refreshProject(project.id); // it may have been overtaken
    onClose();
  }
  return (
    <Dialog
      title={t(asked.undo ? "scheme.undoTitle" : "scheme.saveTitle")}
      size={560}
      keys={{}}
      onClose={close}
    >
      <Stack>
        {preview.isPending && <Loader role="status" aria-label={t("common.loading")} mx="auto" />}
        {preview.data && (
          <>
            {sentences(preview.data.changes)}
            {count > 0 && (
              <Alert color="orange" title={t("scheme.impact", { ...preview.data, count })}>
                <Text size="sm" className="user-text">
                  {uses.map(([name, times]) => `${name} ${times}`).join(" · ")}
                </Text>
                <Text size="sm">{t("scheme.impactHint")}</Text>
              </Alert>
            )}
            {sentences(preview.data.effects)}
            <Text size="sm">
              {t(preview.data.alters_work ? "scheme.undoable" : "scheme.noImpact")}
            </Text>
          </>
        )}
        <ErrorAlert error={preview.error ?? save.error} />
        <Group justify="end">
          <Button variant="default" onClick={close}>
            {t("common.cancel")}
          </Button>
          <Button
            disabled={!preview.data}
            loading={save.isPending}
            onClick={() => save.mutate({ ...asked, confirm: Boolean(preview.data?.alters_work) })}
          >
            {t(asked.undo ? "scheme.confirmUndo" : "scheme.confirm")}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
