import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { isActive, useJobs } from "../../api/jobs";
import type { Project } from "../../api/types";
import { JobCard } from "../../ui/jobs/JobCard";
import { Loaded } from "../../ui/Loaded";
import { Retraining } from "./Retraining";
import { VersionComparison } from "./VersionComparison";
import { Versions } from "./Versions";

export function ModelsTab({ project }: { project: Project }) {
  // An earlier run that succeeded is in the list of versions.
  const jobs = useJobs(project.id, "train").filter((job, at) => !at || job.status !== "succeeded");
  const comparing = useJobs(project.id, "compare").filter(
    (job, at) => !at && job.status !== "succeeded",
  );
  const [chosen, choose] = useState<number>();
  const versions = useQuery({
    queryKey: ["projects", project.id, "models"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/models/", byId(project.id))),
  });
  return (
    <Loaded query={versions}>
      {(rows) => {
        const shown =
          rows.find(({ id }) => id === chosen) ?? rows.find((one) => one.job ?? one.comparison);
        return (
          <>
            <Retraining
              project={project}
              active={rows.find((version) => version.is_active)}
              isBusy={jobs.some(isActive)}
            />

            {[...jobs, ...comparing].map((job, at) => (
              <JobCard key={job.id} job={job} project={project} isLatest={at === 0} />
            ))}
            <Versions project={project} versions={rows} shown={shown?.id} onShow={choose} />
            {shown?.comparison && (
              <VersionComparison
                project={project}
                number={shown.number}
                scores={shown.comparison}
              />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
