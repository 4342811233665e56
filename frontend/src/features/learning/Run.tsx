import { Text } from "@mantine/core";

import { isActive } from "../../api/jobs";
import type { Job, Project } from "../../api/types";
import { JobCard } from "../../ui/jobs/JobCard";
import { More } from "../../ui/More";
import { LossChart } from "./LossChart";
import { nameSettings } from "./settings";
import { useLocale } from "./strings";
import type { ModelVersion } from "./types";

interface Props {
  project: Project;
  job: Job;
  made?: ModelVersion;
}

/** One retraining, with its settings and the version that it made. */
export function Run({ project, job, made }: Props) {
  const { t } = useLocale();
  const asked = { ...job.settings, recipe: job.recipe } as Parameters<typeof nameSettings>[0];
  const { verdict, against } = made?.comparison ?? {};
  return (
    <JobCard project={project} job={job.report?.notes.length ? job : { ...job, report: null }}>
      <div className="user-text">
        {made && (
          <Text size="sm" fw={500} role="status">
            {t("models.made", { number: made.number, count: made.trained_on })}
            {verdict && ` · ${t(`models.verdicts.${verdict}`, { against })}`}
          </Text>
        )}
        <Text size="sm" c="dimmed">
          {nameSettings(made ?? asked) || t("models.usualSettings")}
        </Text>
      </div>
      {job.losses.length > 0 && (
        <More title={t("models.loss")} startsOpen={isActive(job)}>
          <LossChart {...{ job, project }} />
        </More>
      )}
    </JobCard>
  );
}
