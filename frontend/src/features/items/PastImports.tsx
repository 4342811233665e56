import { Anchor, Button, Checkbox, Group, List, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { usePages } from "../../api/usePages";
import { Dialog } from "../../ui/Dialog";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { JobNotices } from "./JobNotices";
import { useLocale } from "./strings";

const PAGE_SIZE = 10;
const COUNTED = ["untouched", "worked_on", "additions", "built_on", "parts", "protected"] as const;

/** The project's imports, each of which can be undone. */
export function PastImports({ project }: { project: Project }) {
  const { t, when } = useLocale();
  const [undoing, setUndoing] = useState<number>();
  const [started, setStarted] = useState<number>();
  const { rows, error, more } = usePages(["projects", project.id, "batches"], (page) => {
    const params = { path: { id: project.id }, query: { page, page_size: PAGE_SIZE } };
    return unwrap(api.GET("/api/projects/{id}/batches/", { params }));
  });
  return (
    <>
      <JobNotices project={project} kind="undo_import" started={started} />
      <ErrorAlert error={error} />
      {rows && rows.length > 0 && (
        <Panel title={t("imports.title")} hint={t("imports.hint")}>
          {rows.map((batch) => (
            <Group
              key={batch.id}
              role="group"
              aria-label={t("imports.one", { number: batch.id })}
              wrap="nowrap"
              justify="space-between"
            >
              <div className="user-text">
                <Anchor
                  component={Link}
                  to={`/projects/${project.id}/items?batch=${batch.id}`}
                  size="sm"
                >
                  {t("imports.one", { number: batch.id })}
                </Anchor>{" "}
                <Text span size="sm">
                  {batch.first_source}
                  {batch.items + batch.additions > 1 && " …"}
                </Text>
                <Text size="xs" c="dimmed">
                  {[
                    when(batch.created_at),
                    batch.created_by ?? t("imports.commandLine"),
                    t("imports.items", { count: batch.items }),
                    batch.additions && t("imports.added", { count: batch.additions }),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </Text>
              </div>
              <Button
                size="xs"
                variant="default"
                flex="none"
                disabled={project.is_archived}
                onClick={() => setUndoing(batch.id)}
              >
                {t("imports.undo")}
              </Button>
            </Group>
          ))}
          {more && (
            <Button variant="subtle" size="xs" onClick={more}>
              {t("common.older")}
            </Button>
          )}
        </Panel>
      )}
      {undoing && (
        <UndoDialog
          project={project}
          batch={undoing}
          onStarted={setStarted}
          onClose={() => setUndoing(undefined)}
        />
      )}
    </>
  );
}

interface UndoProps {
  project: Project;
  batch: number;
  onStarted: (job: number) => void;
  onClose: () => void;
}

function UndoDialog({ project, batch, onStarted, onClose }: UndoProps) {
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
    <Dialog title={t("imports.undoOne", { number: batch })} size={520} keys={{}} onClose={onClose}>
      <Loaded query={preview}>
        {(counts) => (
          <Stack gap="sm">
            <List size="sm" spacing={2}>
              {COUNTED.map((name) => {
                const line = name === "worked_on" && deletesWork ? "deleted_work" : name;
                return (
                  counts[name] > 0 && (
                    <List.Item key={name}>
                      {t(`imports.${line}`, { count: counts[name] })}
                    </List.Item>
                  )
                );
              })}
              <List.Item>{t("imports.files")}</List.Item>
              <List.Item>{t("imports.unchanged")}</List.Item>
            </List>
            {counts.worked_on > 0 && (
              <Checkbox
                label={t("imports.deleteWork")}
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
                {t("imports.confirm")}
              </Button>
            </Group>
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}
