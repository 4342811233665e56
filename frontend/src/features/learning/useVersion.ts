import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import type { ModelVersion } from "./types";

/** What can be done with a version. */
export function useVersion(project: Project, version: ModelVersion) {
  const act = useMutation({
    async mutationFn(action: "activate" | "delete") {
      if (action === "delete") await unwrap(api.DELETE("/api/models/{id}/", byId(version.id)));
      else await unwrap(api.POST("/api/models/{id}/activate/", byId(version.id)));
    },
    onSettled: () => refreshProject(project.id),
  });
  const hasFiles = !version.is_deleted && !version.source;
  return { act, hasFiles, canChange: hasFiles && !version.is_active && !project.is_archived };
}
