import { Button, Pagination, Paper, Stack, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, unwrap } from "../../api/client";
import { ApiError } from "../../api/errors";
import type { Project } from "../../api/types";
import { total } from "../../ui/itemStatus";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { BulkBar, type Selection } from "./BulkBar";
import { Filters } from "./Filters";
import { ItemTable } from "./ItemTable";
import { useLocale } from "./strings";
import type { ItemFilter } from "./types";
import { useFilter } from "./useFilter";

const PAGE_SIZE = 50;

/** A list may have shrunk below the page that is asked for. Its first page then stands in. */
async function fetchPage(id: number, filter: ItemFilter, page: number) {
  const get = async (page: number) => {
    const params = { path: { id }, query: { ...filter, page, page_size: PAGE_SIZE } };
    return { ...(await unwrap(api.GET("/api/projects/{id}/items/", { params }))), page };
  };
  return get(page).catch((error) => {
    if (page > 1 && error instanceof ApiError && error.status === 404) return get(1);
    throw error;
  });
}

export function ItemsTab({ project }: { project: Project }) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const filtering = useFilter();
  const { filter, page, set } = filtering;
  const items = useQuery({
    queryKey: ["projects", project.id, "items", filter, page, project.counts],
    queryFn: () => fetchPage(project.id, filter, page),
    placeholderData: keepPreviousData,
  });
  // A selection ends with the filter under which it was made.
  const under = JSON.stringify(filter);
  const [picked, setPicked] = useState({ under, selection: [] as Selection });
  const selecting = {
    selection: picked.under === under ? picked.selection : [],
    onSelect: (selection: Selection) => setPicked({ under, selection }),
  };

  if (total(project.counts) === 0) {
    return (
      <Stack align="center" p={60}>
        <Text c="dimmed">{kind.t("noItems")}</Text>
        {project.is_admin && (
          <Button component={Link} to={`/projects/${project.id}/import`}>
            {kind.t("add")}
          </Button>
        )}
      </Stack>
    );
  }
  return (
    <>
      <Filters project={project} {...filtering} />
      <Loaded query={items}>
        {({ results, count, page }) => (
          <>
            {project.is_admin && (
              <BulkBar {...{ project, filter }} matching={count} {...selecting} />
            )}
            <Paper withBorder>
              <ItemTable project={project} rows={results} {...selecting} />
              {count === 0 && (
                <Text c="dimmed" ta="center" p="xl">
                  {t("items.noMatch")}
                </Text>
              )}
            </Paper>
            <Pagination
              mx="auto"
              hideWithOnePage
              withControls={false}
              total={Math.ceil(count / PAGE_SIZE)}
              value={page}
              onChange={(number) => set("page", `${number}`)}
            />
          </>
        )}
      </Loaded>
    </>
  );
}
