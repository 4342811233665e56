import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { JobCard } from "../../ui/jobs/JobCard";
import { Panel } from "../../ui/Panel";
import { AboutProject } from "./AboutProject";
import { DeleteProject, useDeletion } from "./DeleteProject";
import { useLocale } from "./strings";

export function ProjectSettings({ project }: { project: Project }) {
  const { t } = useLocale();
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
      {!is_archived && <AboutProject project={project} />}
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
