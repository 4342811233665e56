import { Paper, SimpleGrid } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../api/client";
import { refreshProject } from "../api/queries";
import type { Project } from "../api/types";
import { JobCard } from "../jobs/JobCard";
import { isActive, useJobs } from "../jobs/useJobs";
import { SplitSwitch } from "../projects/SplitSwitch";
import { Loaded } from "../shell/Loaded";
import { Problem } from "../shell/Problem";
import { Automation } from "./Automation";
import { Comparison } from "./Comparison";
import { Retraining } from "./Retraining";
import { Versions } from "./Versions";

export function ModelsTab({ project }: { project: Project }) {
  const job = useJobs(project.id, "train").at(0);
  const [chosen, choose] = useState<number>();
  const versions = useQuery({
    queryKey: ["projects", project.id, "models"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/models/", byId(project.id))),
  });
  const splitting = useMutation({
    mutationFn: (split_units: boolean) =>
      unwrap(api.PATCH("/api/projects/{id}/", { ...byId(project.id), body: { split_units } })),
    onSuccess: () => refreshProject(project.id),
  });
  return (
    <Loaded query={versions}>
      {(rows) => {
        const shown = rows.find(({ id }) => id === chosen) ?? rows[0];
        return (
          <>
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              <Retraining
                project={project}
                recipe={rows.find((version) => version.is_active)?.recipe ?? "fast"}
                isBusy={Boolean(job && isActive(job))}
              />
              <Automation project={project} />
            </SimpleGrid>
            {project.kind === "judgments" && (
              <Paper withBorder p="md">
                <SplitSwitch
                  isOn={splitting.isPending ? splitting.variables : project.split_units}
                  onChange={splitting.mutate}
                />
                <Problem error={splitting.error} />
              </Paper>
            )}
            {job && <JobCard job={job} project={project} isLatest />}
            <Versions project={project} versions={rows} shown={shown.id} onShow={choose} />
            {shown.comparison && (
              <Comparison project={project} number={shown.number} scores={shown.comparison} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
