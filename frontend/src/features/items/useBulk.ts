import { api, byId, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { refreshItems } from "../../api/useMetadata";
import type { BulkRequest, Target } from "./types";

/** A small selection is changed at once. For a large one the answer has a job. */
export function useBulk(project: Project, onDone?: () => void) {
  return useCreate({
    send: (body: BulkRequest & Target, headers) =>
      unwrap(
        api.POST("/api/projects/{id}/bulk/", {
          ...byId(project.id),
          headers,
          body: { ...body, background: true },
        }),
      ),
    buttonOf: (body) => body.action,
    onSuccess: () => refreshItems(project.id).then(onDone),
  });
}
