import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "./client";
import { queryClient, refreshProject } from "./queries";

/**
 * A project's metadata keys, and the values of one. Finding them reads every item, so they are not
 * fetched again with the rest of the project.
 */
export function useMetadata(id: number, key?: string) {
  const { data, isPlaceholderData } = useQuery({
    queryKey: ["metadata", id, key],
    queryFn: () =>
      unwrap(api.GET("/api/projects/{id}/metadata/", { params: { path: { id }, query: { key } } })),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  return { keys: data?.keys ?? [], values: (!isPlaceholderData && data?.values) || [] };
}

/** After items have changed: their metadata too. */
export function refreshItems(id: number) {
  void queryClient.invalidateQueries({ queryKey: ["metadata", id] });
  return refreshProject(id);
}
