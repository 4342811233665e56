import type { Project } from "../../api/types";
import { Invitations } from "./Invitations";
import { Members } from "./Members";
import { QueueSettings } from "./QueueSettings";

export function TeamTab({ project }: { project: Project }) {
  return (
    <>
      <Members project={project} />
      <Invitations project={project} />
      <QueueSettings project={project} />
    </>
  );
}
