import "./dashboard.css";

import { Button, Group, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";

import { api, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { Loaded } from "../../ui/Loaded";
import { Breakdown, KeySelect } from "./Breakdown";
import { searchOf } from "./Csv";
import { useLocale } from "./strings";
import type { Dashboard, Grouping } from "./types";

export interface Shown {
  project: Project;
  figures: Dashboard;
  grouping: Grouping;
}

/** The figures of all texts, or of those with one value of a metadata field. */
export function Grouped(props: { project: Project; children: (shown: Shown) => ReactNode }) {
  const { project, children } = props;
  const { t } = useLocale();
  const [search, setSearch] = useSearchParams();
  const by = search.get("by") ?? undefined;
  const grouping = { by, value: (by && search.get("value")) ?? undefined };
  const regroup = (to: Grouping) => setSearch(searchOf(to), { replace: true });
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const params = { path: { id: project.id }, query: { zone, ...grouping } };
  const query = useQuery({
    // Not the project's key, which each step of a job refreshes.
    queryKey: ["dashboard", project.id, grouping],
    queryFn: async () => ({
      grouping,
      figures: await unwrap(api.GET("/api/projects/{id}/dashboard/", { params })),
    }),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <KeySelect project={project} by={by} onChange={regroup} />
      <Loaded query={query}>
        {(shown) => (
          <>
            {shown.grouping.by && <Breakdown {...{ project, ...shown }} onChange={regroup} />}
            {shown.grouping.value !== undefined && (
              <Group gap="xs" role="status">
                <Text fw={600} className="user-text">
                  {t("dashboard.only", {
                    field: shown.grouping.by,
                    value: shown.grouping.value || t("dashboard.noValue"),
                  })}
                </Text>
                <Button size="xs" variant="default" onClick={() => regroup({ by })}>
                  {t("dashboard.showAll")}
                </Button>
              </Group>
            )}
            {children({ project, ...shown })}
          </>
        )}
      </Loaded>
    </>
  );
}
