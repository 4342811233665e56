import { useQuery } from "@tanstack/react-query";

import { membersQuery } from "./queries";
import type { Project } from "./types";
import { useUser } from "./useUser";

/** The members that this person may know of, themselves first: a superuser need not be one. */
export function usePeople(project: Project) {
  const user = useUser();
  const members = useQuery({ ...membersQuery(project.id), enabled: project.role !== "annotator" });
  const others = (members.data ?? []).filter((member) => member.user !== user?.id);
  return [...(user ? [{ user: user.id, username: user.username }] : []), ...others];
}
