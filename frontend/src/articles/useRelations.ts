import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "../api/client";
import type { RelationName } from "../api/types";
import { useLocale } from "../i18n";

export function useRelations() {
  const { isChinese } = useLocale();
  const { data: relations = [] } = useQuery({
    queryKey: ["relations"],
    queryFn: () => unwrap(api.GET("/api/relations/")),
    staleTime: Infinity,
  });
  const nameOf = (name: RelationName) =>
    (isChinese && relations.find((relation) => relation.name === name)?.zh) || name;
  return { relations, nameOf };
}
