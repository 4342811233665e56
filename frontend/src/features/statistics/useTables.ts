import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "react-router";

import { api, unwrap } from "../../api/client";
import { whilePending } from "../../ui/cases/Pending";
import { useLocale } from "./strings";

/** The tables of the release and the grouping that the address names. */
export function useTables(project: number) {
  const { isChinese } = useLocale();
  const [search] = useSearchParams();
  const [release, by] = [search.get("release") ?? "", search.get("by") ?? ""];
  const language = isChinese ? "zh" : "en";
  const query = { release: Number(release) || undefined, by, language } as const;
  const found = useQuery({
    queryKey: ["statistics", project, query],
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{id}/statistics/", { params: { path: { id: project }, query } }),
      ),
    placeholderData: keepPreviousData,
    refetchInterval: whilePending,
  });
  function fileOf(table: string, suffix: string) {
    const asked = new URLSearchParams({ table, suffix, by, language, ...(release && { release }) });
    return `/api/projects/${project}/statistics/file/?${asked}`;
  }
  return { found, release, by, fileOf };
}
