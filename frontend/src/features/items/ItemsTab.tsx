import "./items.css";

import { Button, Pagination, Paper } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, unwrap } from "../../api/client";
import { ApiError } from "../../api/errors";
import type { Project } from "../../api/types";
import { Empty } from "../../ui/Empty";
import { total } from "../../ui/itemStatus";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { BulkBar } from "./BulkBar";
import { DetailsDialog } from "./DetailsDialog";
import { EraseDialog } from "./EraseDialog";
import { Filters } from "./Filters";
import { ItemTable } from "./ItemTable";
import { JobNotices } from "./JobNotices";
import { PickDialog } from "./PickDialog";
import { type Picked, type Selection, stillSelected } from "./selection";
import { useLocale } from "./strings";
import type { ItemFilter, ItemRow, Target } from "./types";
import { type Sort, useFilter } from "./useFilter";

const PAGE_SIZE = 50;

/** A list may have shrunk below the page that is asked for. Its first page then stands in. */
async function fetchPage(id: number, filter: ItemFilter & { sort?: Sort }, page: number) {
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
  const kind = useKind(project.kind);
  const [erasing, setErasing] = useState<Target>();
  const [erasure, setErasure] = useState<number>();
  const withdrawn = useQuery({
    queryKey: ["projects", project.id, "withdrawn", project.counts],
    queryFn: () => fetchPage(project.id, { withdrawn: true }, 1),
    select: ({ count }) => count,
    placeholderData: keepPreviousData,
    enabled: project.role !== "annotator",
  });
  return (
    <>
      {project.is_admin && <JobNotices project={project} kind="erase" started={erasure} />}
      {total(project.counts) > 0 || withdrawn.data ? (
        <ItemList project={project} withdrawn={withdrawn.data ?? 0} onErase={setErasing} />
      ) : (
        <Empty
          action={
            project.is_admin && (
              <Button component={Link} to={`/projects/${project.id}/import`}>
                {kind.t("add")}
              </Button>
            )
          }
        >
          {kind.t("noItems")}
        </Empty>
      )}
      {erasing && (
        <EraseDialog
          project={project}
          target={erasing}
          onStarted={setErasure}
          onClose={() => setErasing(undefined)}
        />
      )}
    </>
  );
}

function ItemList(props: { project: Project; withdrawn: number; onErase(target: Target): void }) {
  const { project, withdrawn, onErase } = props;
  const { t } = useLocale();
  const filtering = useFilter();
  const { filter, sort, page, set } = filtering;
  const items = useQuery({
    queryKey: ["projects", project.id, "items", filter, sort, page, project.counts],
    queryFn: () => fetchPage(project.id, { ...filter, sort }, page),
    placeholderData: keepPreviousData,
  });
  const [picked, setPicked] = useState<Picked>();
  const [detailed, setDetailed] = useState<ItemRow>();
  const [isPicking, setPicking] = useState(false);
  const pickButton = project.is_admin && !project.is_archived && (
    <Button size="xs" variant="default" onClick={() => setPicking(true)}>
      {t("pick.open")}
    </Button>
  );
  const listing = {
    filter: JSON.stringify(filter),
    count: items.data?.count ?? 0,
    ids: items.data?.results.map(({ id }) => id) ?? [],
  };
  // Once gone, a selection does not come back with its filter.
  if (picked && picked.from.filter !== listing.filter) setPicked(undefined);
  const selecting = {
    selection: stillSelected(picked, listing),
    onSelect: (selection: Selection) => setPicked({ selection, from: listing }),
  };
  return (
    <>
      <Filters {...{ project, withdrawn }} action={pickButton} {...filtering} />
      <Loaded query={items}>
        {({ results, count, page }) => (
          <>
            <Paper withBorder>
              <ItemTable
                project={project}
                rows={results}
                sort={sort}
                onSort={(to) => set({ sort: to })}
                onDetails={setDetailed}
                {...selecting}
              />
              {count === 0 && <Empty>{t("items.noMatch")}</Empty>}
            </Paper>
            <Pagination
              mx="auto"
              hideWithOnePage
              withControls={false}
              total={Math.ceil(count / PAGE_SIZE)}
              value={page}
              onChange={(number) => set({ page: `${number}` })}
            />
            {project.is_admin && (
              <BulkBar
                {...{ project, filter, onErase }}
                matching={count}
                hasFlags={results.some((row) => row.is_flagged)}
                {...selecting}
              />
            )}
          </>
        )}
      </Loaded>
      {isPicking && <PickDialog {...{ project, filter }} onClose={() => setPicking(false)} />}
      {detailed && (
        <DetailsDialog
          {...{ project, onErase }}
          item={detailed}
          onClose={() => setDetailed(undefined)}
        />
      )}
    </>
  );
}
