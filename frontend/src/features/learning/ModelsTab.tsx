import "./models.css";

import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { isActive, useJobs } from "../../api/jobs";
import type { Project } from "../../api/types";
import { JobCard } from "../../ui/jobs/JobCard";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { ActiveVersion } from "./ActiveVersion";
import { LearningCurve } from "./LearningCurve";
import { Retraining } from "./Retraining";
import { Run } from "./Run";
import { useLocale } from "./strings";
import { Versions } from "./Versions";

export function ModelsTab({ project }: { project: Project }) {
  const { t } = useLocale();
  // An earlier run that succeeded is in the list of versions.
  const runs = useJobs(project.id, "train").filter((job, at) => !at || job.status !== "succeeded");
  const comparing = useJobs(project.id, "compare").at(0);
  const query = useQuery({
    queryKey: ["projects", project.id, "models"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/models/", byId(project.id))),
  });
  return (
    <Loaded query={query}>
      {(versions) => (
        <>
          <ActiveVersion {...{ project, versions }} />
          <Panel title={t("models.worthIt")}>
            <LearningCurve {...{ project, versions }} />
            <Retraining
              project={project}
              active={versions.find((version) => version.is_active)}
              hasSources={versions.some(({ source }) => source)}
              isBusy={runs.some(isActive)}
            />
            {runs.map((job) => (
              <Run
                key={job.id}
                {...{ project, job }}
                made={versions.find((one) => one.job === job.id)}
              />
            ))}
          </Panel>
          <Versions project={project} versions={versions.filter(({ source }) => !source)} />
          {comparing && comparing.status !== "succeeded" && (
            <JobCard job={comparing} project={project} />
          )}
        </>
      )}
    </Loaded>
  );
}
