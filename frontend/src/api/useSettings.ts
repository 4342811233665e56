import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "./client";
import { ApiError } from "./errors";
import { refreshProject } from "./queries";
import type { Project } from "./types";

/** A form's changes to a project's settings. Only what was touched is sent. */
export function useSettings(project: Project) {
  const [changes, setChanges] = useState<Partial<Project>>({});
  const saving = useMutation({
    mutationFn: (body: typeof changes) =>
      unwrap(api.PATCH("/api/projects/{id}/", { ...byId(project.id), body })),
    onSuccess: () => refreshProject(project.id),
  });
  const faults = saving.error instanceof ApiError ? saving.error.fields : {};
  return {
    values: { ...project, ...changes },
    /** What the server said of this setting, to be shown beside its field. */
    faultOf: (name: keyof Project) => [faults[name] ?? []].flat().join(" "),
    change: (name: keyof Project, value: unknown) => setChanges({ ...changes, [name]: value }),
    save: () => saving.mutate(changes),
    error: Object.keys(faults).length ? null : saving.error,
    isSaving: saving.isPending,
    isSaved: saving.isSuccess && saving.variables === changes,
  };
}
