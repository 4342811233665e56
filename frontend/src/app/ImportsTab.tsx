import type { Project } from "../api/types";
import { ImportTab } from "../features/importing/ImportTab";
import { PastImports } from "../features/items/PastImports";

export function ImportsTab({ project }: { project: Project }) {
  return (
    <>
      <ImportTab project={project} />
      <PastImports project={project} />
    </>
  );
}
