import { useEffect, useState } from "react";

import { isActive, useJobs } from "../../api/jobs";
import type { Project } from "../../api/types";
import { refreshItems } from "../../api/useMetadata";
import { JobCard } from "../../ui/jobs/JobCard";
import { JobNotes } from "../../ui/jobs/JobReport";
import { Outcome } from "../../ui/Outcome";
import { useLocale } from "./strings";

const NO_COUNTS = { changed: 0, erased: 0 };

interface Props {
  project: Project;
  kind: "bulk" | "erase" | "pseudonyms";
  /** The job that this page has just started. It may end before it is seen running. */
  started?: number;
}

/** Jobs of one kind that are not finished, and the outcome of one that ended in view. */
export function JobNotices({ project, kind, started }: Props) {
  const { t } = useLocale();
  const jobs = useJobs(project.id, kind);
  const [watched, setWatched] = useState(0);
  const [dismissed, setDismissed] = useState(0);
  const latest = Math.max(started ?? 0, ...jobs.filter(isActive).map(({ id }) => id));
  if (latest > watched) setWatched(latest);
  const done = jobs.find(({ id, status }) => id === watched && status === "succeeded");
  const returned = done?.report?.counts.returned ?? 0;
  const ended = done?.id;
  useEffect(() => void (ended && refreshItems(project.id)), [ended, project.id]);
  return (
    <>
      {jobs
        .filter((job) => isActive(job) || (job.status === "failed" && !job.is_retried))
        .map((job) => (
          <JobCard key={job.id} job={job} project={project} />
        ))}
      {done && done.id !== dismissed && (
        <Outcome onClose={() => setDismissed(done.id)}>
          {t(`done.${kind}`, { ...NO_COUNTS, ...done.report?.counts, matched: done.total })}
          {returned > 0 && t("done.returned", { count: returned })}
          {done.report && <JobNotes notes={done.report.notes} />}
        </Outcome>
      )}
    </>
  );
}
