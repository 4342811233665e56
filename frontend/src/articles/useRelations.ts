import { queryOptions, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "../api/client";
import { useLocale } from "./strings";
import type { RelationName } from "./types";

export const CATEGORIES = ["Coordination", "Causality", "Elaboration"] as const;

export const relationsQuery = queryOptions({
  queryKey: ["relations"],
  queryFn: () => unwrap(api.GET("/api/relations/")),
  staleTime: Infinity,
  gcTime: Infinity,
});

export function useRelations() {
  const { isChinese } = useLocale();
  const { data: relations = [] } = useQuery(relationsQuery);
  const nameOf = (name: RelationName) =>
    (isChinese && relations.find((relation) => relation.name === name)?.zh) || name;
  return { relations, nameOf };
}
