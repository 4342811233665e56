import { useJobs } from "../../api/jobs";
import type { Project } from "../../api/types";
import { JobCard } from "./JobCard";

/** Pre-annotation, for as long as it is under way or has something to report. */
export function PredictionNotice({ project }: { project: Project }) {
  const jobs = useJobs(project.id, "predict");
  const job = jobs.find(({ status }) => status === "running") ?? jobs.at(0);
  if (!job || (job.status === "succeeded" && !job.report?.notes.length)) return null;
  return <JobCard job={job} project={project} />;
}
