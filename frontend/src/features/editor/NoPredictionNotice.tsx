import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { projectQuery } from "../../api/queries";
import type { Work } from "../../api/types";
import { PredictionNotice } from "../../ui/jobs/PredictionNotice";
import { isReview } from "./openItem";
import { lacksPrediction } from "./saveStatus";
import { useLocale } from "./strings";

/** Why an item has no prediction, if one might be expected. */
export function NoPredictionNotice({ work }: { work: Work }) {
  const { t } = useLocale();
  const project = useQuery(projectQuery(work.project)).data;
  if (!lacksPrediction(work)) {
    return work.is_blind && !isReview(work) && <Text size="sm">{t("work.blind")}</Text>;
  }
  if (!work.has_model) return <Text size="sm">{t("work.noModel")}</Text>;
  return (
    <>
      <Text size="sm">{t("work.noPrediction")}</Text>
      {project && <PredictionNotice project={project} />}
    </>
  );
}
