import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { isActive, useJobs } from "../../api/jobs";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { JobCard } from "../../ui/jobs/JobCard";
import { NewRelease } from "./NewRelease";
import { ReleaseCard } from "./ReleaseCard";

export function ReleasesTab({ project }: { project: Project }) {
  const jobs = useJobs(project.id, "export").filter(
    (job, at) => isActive(job) || (at === 0 && (!job.report || job.report.notes.length > 0)),
  );
  const releases = useQuery({
    queryKey: ["projects", project.id, "releases"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/releases/", byId(project.id))),
  });
  return (
    <>
      <NewRelease project={project} latest={releases.data?.[0]} />
      {jobs.map((job) => (
        <JobCard key={job.id} job={job} project={project} />
      ))}
      <ErrorAlert error={releases.error} />
      {releases.data?.map((release) => (
        <ReleaseCard key={release.id} project={project} release={release} />
      ))}
    </>
  );
}
