import { useQuery } from "@tanstack/react-query";

import { projectQuery } from "../../api/queries";
import type { Work } from "../../api/types";

/** Whether the person may change this item's words, which only an admin may. */
export function useCanCorrect(work: Pick<Work, "project">): boolean {
  const { data } = useQuery({ ...projectQuery(work.project), staleTime: 60_000 });
  return data?.role === "admin";
}
