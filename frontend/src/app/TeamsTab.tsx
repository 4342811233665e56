import type { Project } from "../api/types";
import { TeamTab } from "../features/team/TeamTab";
import { TutorSettings } from "../features/tutor/TutorSettings";

export function TeamsTab({ project }: { project: Project }) {
  return (
    <>
      <TeamTab project={project} />
      <TutorSettings project={project} />
    </>
  );
}
