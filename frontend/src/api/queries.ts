import { QueryClient, queryOptions } from "@tanstack/react-query";

import { api, byId, sessionEvents, unwrap } from "./client";
import { ApiError } from "./errors";
import type { Session } from "./types";

// The server is often this very machine, so the browser's idea of "offline" does not apply.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && !(error instanceof ApiError && error.isRefusal),
    },
    mutations: { networkMode: "always" },
  },
});

export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: () => unwrap(api.GET("/api/session/")),
});

sessionEvents.addEventListener("loggedout", () => void queryClient.invalidateQueries(sessionQuery));

export const projectQuery = (id: number) =>
  queryOptions({
    queryKey: ["projects", id],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/", byId(id))),
  });

/** Fetch again whatever is shown of a project: its counts, items, jobs and model versions. */
export const refreshProject = (id: number) =>
  queryClient.invalidateQueries({ queryKey: ["projects", id] });

export const membersQuery = (id: number) =>
  queryOptions({
    queryKey: ["projects", id, "members"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/members/", byId(id))),
  });

export function enterSession(session: Session): void {
  // What was fetched before may have been somebody else's.
  queryClient.removeQueries({ predicate: (query) => query.queryKey[0] !== "session" });
  queryClient.setQueryData(sessionQuery.queryKey, session);
}
