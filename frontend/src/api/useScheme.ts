import { queryOptions, useSuspenseQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "./client";
import type { Scheme } from "./types";

export const schemeQuery = (project: number) =>
  queryOptions({
    queryKey: ["schemes", project],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/scheme/", byId(project))),
    staleTime: Infinity,
  });

/** A project's relations or head patterns. The nearest `Loaded` waits for them. */
export const useScheme = (project: number): Scheme => useSuspenseQuery(schemeQuery(project)).data;
