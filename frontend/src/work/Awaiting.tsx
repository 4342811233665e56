import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { projectQuery } from "../api/queries";
import type { Work } from "../api/types";
import { useLocale } from "../i18n";
import { PredictionNotice } from "../jobs/PredictionNotice";

/** Why an item has no prediction yet. */
export function Awaiting({ work }: { work: Work }) {
  const { t } = useLocale();
  const project = useQuery(projectQuery(work.project)).data;
  return (
    <>
      <Text size="sm">{t("work.noPrediction")}</Text>
      {project && <PredictionNotice project={project} />}
    </>
  );
}
