import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKind } from "../../ui/kind";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";

/** The settings that only this kind of project has. A change is saved at once. */
export function KindOptions({ project }: { project: Project }) {
  const { t } = useLocale();
  const { projectOptions } = useKind(project.kind);
  const save = useMutation({
    mutationFn: (body: Partial<Project>) =>
      unwrap(api.PATCH("/api/projects/{id}/", { ...byId(project.id), body })),
    onSuccess: () => refreshProject(project.id),
  });
  const hasItems = Object.values(project.counts).some(Boolean);
  if (!projectOptions || (projectOptions.areFixed && hasItems)) return null;
  return (
    <Panel title={t("models.dividing")}>
      <projectOptions.Fields
        value={save.isPending ? { ...project, ...save.variables } : project}
        onChange={save.mutate}
      />
      <ErrorAlert error={save.error} />
    </Panel>
  );
}
