import { Button, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { useSettings } from "../../api/useSettings";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { JobCard } from "../../ui/jobs/JobCard";
import { Panel } from "../../ui/Panel";
import { SettingsForm } from "../../ui/SettingsForm";
import { Credits } from "./Credits";
import { DeleteProject, useDeletion } from "./DeleteProject";
import { useLocale } from "./strings";

export function ProjectSettings({ project }: { project: Project }) {
  const { t } = useLocale();
  const settings = useSettings(project);
  const archive = useMutation({
    mutationFn: (is_archived: boolean) =>
      unwrap(api.PATCH("/api/projects/{id}/", { ...byId(project.id), body: { is_archived } })),
    onSuccess: () => refreshProject(project.id),
  });
  const deletion = useDeletion(project.id);
  if (deletion) return <JobCard job={deletion} project={project} />;
  const { is_archived } = project;
  return (
    <>
      {!is_archived && (
        <Panel title={t("settings.name")}>
          <SettingsForm settings={settings}>
            <TextInput
              aria-label={t("settings.name")}
              value={settings.values.name}
              onChange={(event) => settings.change("name", event.target.value)}
              error={settings.faultOf("name")}
              maxLength={100}
              maw={480}
            />
          </SettingsForm>
        </Panel>
      )}
      {!is_archived && <Credits project={project} />}
      <Panel
        title={t("settings.archive")}
        hint={t("settings.archiveHint")}
        action={
          <Button
            variant="default"
            loading={archive.isPending}
            // The second click of a double click would undo the first.
            onClick={(event) => event.detail < 2 && archive.mutate(!is_archived)}
          >
            {t(is_archived ? "settings.reopen" : "settings.archive")}
          </Button>
        }
      >
        <ErrorAlert error={archive.error} />
      </Panel>
      <DeleteProject project={project} />
    </>
  );
}
