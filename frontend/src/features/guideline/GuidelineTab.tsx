import { Paper } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import type { Project } from "../../api/types";
import { Loaded } from "../../ui/Loaded";
import { guidelineQuery, GuidelineText } from "./Guideline";
import { GuidelineEditor } from "./GuidelineEditor";
import { GuidelineHistory } from "./GuidelineHistory";

export function GuidelineTab({ project }: { project: Project }) {
  return (
    <Loaded query={useQuery(guidelineQuery(project.id))}>
      {(saved) =>
        project.is_admin && !project.is_archived ? (
          <GuidelineEditor project={project.id} saved={saved} />
        ) : (
          <>
            <Paper withBorder p="md">
              <GuidelineText text={saved.guideline} />
            </Paper>
            <GuidelineHistory project={project.id} />
          </>
        )
      }
    </Loaded>
  );
}
