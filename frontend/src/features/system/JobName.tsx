import { Anchor } from "@mantine/core";
import { Link } from "react-router";

import { useLocale } from "./strings";
import type { SystemJob } from "./types";

/** With the number by which the logs know it. */
export function JobName({ job }: { job: SystemJob }) {
  const { t } = useLocale();
  return (
    <>
      <div>{t("system.job", { id: job.id, kind: t(`jobs.kind.${job.kind}`) })}</div>
      <Anchor component={Link} to={`/projects/${job.project}`} size="sm" className="user-text">
        {job.project_name}
      </Anchor>
    </>
  );
}
