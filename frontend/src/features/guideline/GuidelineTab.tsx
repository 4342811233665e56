import { Paper, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import type { Project, Schemas } from "../../api/types";
import { Loaded } from "../../ui/Loaded";
import { guidelineQuery, GuidelineText } from "./Guideline";
import { GuidelineEditor } from "./GuidelineEditor";
import { GuidelineHistory } from "./GuidelineHistory";
import { ModelExamples } from "./ModelExamples";
import { useStarted } from "./starting";
import { useLocale } from "./strings";

export function GuidelineTab({ project }: { project: Project }) {
  const query = useQuery(guidelineQuery(project.id));
  return <Loaded query={query}>{(stored) => <Guideline {...{ project, stored }} />}</Loaded>;
}

function Guideline({ project, stored }: { project: Project; stored: Schemas["Guideline"] }) {
  const { t } = useLocale();
  const saved = useStarted(project.id, stored);
  const canEdit = project.is_admin && !project.is_archived;
  return (
    <>
      {canEdit && !saved.version && (
        <Text size="sm" c="dimmed">
          {t("guideline.started")}
        </Text>
      )}
      {canEdit ? (
        <GuidelineEditor project={project.id} saved={saved} />
      ) : (
        <Paper withBorder p="md">
          <GuidelineText text={saved.guideline} />
        </Paper>
      )}
      <ModelExamples project={project.id} canRemove={canEdit} />
      {!canEdit && <GuidelineHistory project={project.id} />}
    </>
  );
}
