import { Button, Text } from "@mantine/core";

import { api, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { usePages } from "../../api/usePages";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";

export const ProjectLog = ({ project }: { project: Project }) => <Log project={project.id} />;

/** A project's log or, with no project, those of the deleted ones. */
export function Log({ project }: { project?: number }) {
  const { t, when, isChinese } = useLocale();
  const { rows, more, error } = usePages(["projects", project, "log"], (page) =>
    unwrap(
      project
        ? api.GET("/api/projects/{id}/log/", { params: { path: { id: project }, query: { page } } })
        : api.GET("/api/log/", { params: { query: { page } } }),
    ),
  );
  if (!project && !rows?.length) return null;
  return (
    <Panel title={t(project ? "log.title" : "log.deleted")} hint={t("log.hint")}>
      <ErrorAlert error={error} />
      {rows?.length === 0 && <Text size="sm">{t("log.empty")}</Text>}
      {rows?.map(({ id, user, message, created_at }) => (
        <div key={id} className="user-text">
          <Text size="xs" c="dimmed">
            {when(created_at)} · {user ?? t("log.commandLine")}
          </Text>
          <Text size="sm">{message[isChinese ? "zh" : "en"]}</Text>
        </div>
      ))}
      {more && (
        <Button variant="subtle" onClick={more}>
          {t("common.older")}
        </Button>
      )}
    </Panel>
  );
}
