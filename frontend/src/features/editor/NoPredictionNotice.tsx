import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { projectQuery } from "../../api/queries";
import type { Work } from "../../api/types";
import { PredictionNotice } from "../../ui/jobs/PredictionNotice";
import { isReview } from "./openItem";
import { lacksPrediction } from "./saveStatus";
import { useLocale } from "./strings";

/** Why an item has no prediction, if one might be expected, or else whose it is. */
export function NoPredictionNotice({ work }: { work: Work }) {
  const { t } = useLocale();
  const project = useQuery(projectQuery(work.project)).data;
  if (!lacksPrediction(work)) {
    if (isReview(work)) return null;
    return work.is_blind ? <Text size="sm">{t("work.blind")}</Text> : <Sources work={work} />;
  }
  if (!work.has_model) return <Text size="sm">{t("work.noModel")}</Text>;
  return (
    <>
      <Text size="sm">{t("work.noPrediction")}</Text>
      {project && <PredictionNotice project={project} />}
    </>
  );
}

/** Whose opinions are in the draft, or that the language model's is missing. */
function Sources({ work }: { work: Work }) {
  const { t, isChinese } = useLocale();
  const sources = work.prediction?.opinions;
  const outage = useQuery({
    queryKey: ["projects", work.project, "outage"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/language-model/outage/", byId(work.project))),
    enabled: sources?.length === 0,
    staleTime: 60_000,
  });
  if (!sources || !(sources.length || outage.data?.is_down)) return null;
  return (
    <Text size="sm" c="dimmed" className="user-text">
      {sources.length
        ? t("work.weighed", { sources: sources.join(isChinese ? "、" : ", ") })
        : t("work.modelDown")}
    </Text>
  );
}
