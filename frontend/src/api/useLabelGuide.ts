import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "./client";

/** The guideline's entry for each label, and the model examples. */
export const useLabelGuide = (project: number) =>
  useQuery({
    queryKey: ["projects", project, "guideline", "labels"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/guideline/labels/", byId(project))),
    staleTime: 30_000,
  }).data;
