import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "./client";
import { queryClient } from "./queries";
import type { Job, JobKind } from "./types";

const SHOWN = 5;

export const isActive = (job: Job) => job.status === "queued" || job.status === "running";

const advance = (jobs: Job[] = []) => jobs.map((job) => [job.id, job.status, job.done]).join();

/** A project's latest jobs of one kind. As they advance, the rest of its page is refreshed. */
export function useJobs(project: number, kind: JobKind): Job[] {
  const queryKey = ["projects", project, "jobs", kind];
  const { data } = useQuery({
    queryKey,
    async queryFn() {
      const params = { path: { id: project }, query: { kind, page_size: SHOWN } };
      const { results } = await unwrap(api.GET("/api/projects/{id}/jobs/", { params }));
      if (advance(results) !== advance(queryClient.getQueryData<Job[]>(queryKey))) {
        void queryClient.invalidateQueries({
          queryKey: ["projects", project],
          // Only an import starts another job, so no two lists can keep each other busy.
          predicate: ({ queryKey: [, , part, other] }) =>
            part !== "jobs" || (kind === "import" && other === "predict"),
        });
      }
      return results;
    },
    refetchInterval: ({ state }) => (state.data?.some(isActive) ? 700 : 5000),
  });
  return data ?? [];
}
