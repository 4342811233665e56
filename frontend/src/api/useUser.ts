import { useQuery } from "@tanstack/react-query";

import { sessionQuery } from "./queries";

/** The person who is logged in, or null in the moment before the shell shows the login page. */
export function useUser() {
  return useQuery({ ...sessionQuery, refetchOnMount: false }).data?.user ?? null;
}
