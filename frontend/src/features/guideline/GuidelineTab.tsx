import { Paper } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import type { Project } from "../../api/types";
import { Loaded } from "../../ui/Loaded";
import { guidelineQuery, GuidelineText } from "./Guideline";
import { GuidelineEditor } from "./GuidelineEditor";
import { GuidelineHistory } from "./GuidelineHistory";
import { ModelExamples } from "./ModelExamples";

export function GuidelineTab({ project }: { project: Project }) {
  const canEdit = project.is_admin && !project.is_archived;
  return (
    <Loaded query={useQuery(guidelineQuery(project.id))}>
      {(saved) => (
        <>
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
      )}
    </Loaded>
  );
}
