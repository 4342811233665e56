import { queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import { useEffect } from "react";

import { api, byId, unwrap } from "./client";
import { queryClient } from "./queries";
import type { ProjectKind, Scheme } from "./types";

export const schemeQuery = (project: number) =>
  queryOptions({
    queryKey: ["schemes", project],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/scheme/", byId(project))),
    staleTime: Infinity,
  });

/** Those that a project of this kind can begin with. */
export const offeredSchemesQuery = (kind: ProjectKind) =>
  queryOptions({
    queryKey: ["offered schemes", kind],
    queryFn: () => unwrap(api.GET("/api/schemes/", { params: { query: { kind } } })),
    staleTime: Infinity,
  });

/** Follows an edit that someone else has made. If that fails, the scheme stays as it was. */
export function useFreshScheme(project: number, digest?: string) {
  useEffect(() => {
    if (digest) freshenScheme(project, digest).catch(() => undefined);
  }, [project, digest]);
}

/** Fetch it, unless what is here has this digest. */
export function freshenScheme(project: number, digest: string) {
  const query = schemeQuery(project);
  const isFresh = queryClient.getQueryData(query.queryKey)?.digest === digest;
  return queryClient.fetchQuery({ ...query, staleTime: isFresh ? Infinity : 0 });
}

/** A project's relations or head patterns. The nearest `Loaded` waits for them. */
export const useScheme = (project: number): Scheme => useSuspenseQuery(schemeQuery(project)).data;
