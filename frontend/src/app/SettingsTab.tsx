import type { Project } from "../api/types";
import { Log } from "../features/log/Log";
import { ProjectSettings } from "../features/projects/ProjectSettings";

export function SettingsTab({ project }: { project: Project }) {
  return (
    <>
      <ProjectSettings project={project} />
      <Log project={project.id} />
    </>
  );
}
