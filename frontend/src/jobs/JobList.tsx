import type { JobKind, Project } from "../api/types";
import { JobCard } from "./JobCard";
import { useJobs } from "./useJobs";

export function JobList({ project, kind }: { project: Project; kind: JobKind }) {
  return useJobs(project.id, kind).map((job, at) => (
    <JobCard key={job.id} job={job} project={project} isLatest={at === 0} />
  ));
}
