import { useMutation, useQuery } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { api, byId, unwrap } from "../../api/client";

/** How a person's practice stands, and the way to their next gold item. */
export function usePractice(project: number, after?: number | null) {
  const navigate = useNavigate();
  const { data } = useQuery({
    queryKey: ["projects", project, "practice", after],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/practice/", byId(project))),
  });
  const begin = useMutation({
    mutationFn: () => unwrap(api.POST("/api/projects/{id}/practice/", byId(project))),
    onSuccess: ({ item }) => navigate(`/items/${item}`),
  });
  return { practice: data, begin };
}
