import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { Project } from "../../api/types";

/** How often finished work uses each label. */
export function useUses(project: Project) {
  const { data } = useQuery({
    queryKey: ["scheme uses", project.id, project.scheme_digest],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/scheme/uses/", byId(project.id))),
  });
  return data && new Map(data.map(({ label, count }) => [label, count]));
}
