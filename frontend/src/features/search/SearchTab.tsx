import "./search.css";

import { Button, Checkbox, Group, Pagination, Paper, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "../../api/client";
import type { Hit, Project } from "../../api/types";
import { HitLine } from "../../ui/cases/HitLine";
import { LabelName } from "../../ui/cases/LabelName";
import { Pending, whilePending } from "../../ui/cases/Pending";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Loaded } from "../../ui/Loaded";
import { Relabelling } from "./Relabelling";
import { SearchForm } from "./SearchForm";
import { useLocale } from "./strings";
import { useQuestion } from "./useQuestion";

const keyOf = (hit: Hit) => `${hit.revision} ${hit.place.join()} ${hit.unit}`;

export function SearchTab({ project }: { project: Project }) {
  const { t } = useLocale();
  const { question, set } = useQuestion();
  const found = useQuery({
    queryKey: ["search", project.id, project.scheme_digest, question],
    queryFn: ({ signal }) =>
      unwrap(
        api.GET("/api/projects/{id}/search/", {
          params: { path: { id: project.id }, query: question },
          signal,
        }),
      ),
    placeholderData: keepPreviousData,
    refetchInterval: whilePending,
  });
  // A choice outlives a turn of the page, and not another search: it would be out of sight.
  const { page = 1, ...asked } = question;
  const [choice, setChoice] = useState({ of: "", hits: [] as Hit[] });
  const chosen = choice.of === JSON.stringify(asked) ? choice.hits : [];
  const choose = (hits: Hit[]) => setChoice({ of: JSON.stringify(asked), hits });
  const isChosen = (hit: Hit) => chosen.some((one) => keyOf(one) === keyOf(hit));
  const toggle = (hits: Hit[], on: boolean) =>
    choose([
      ...chosen.filter((one) => !hits.some((hit) => keyOf(one) === keyOf(hit))),
      ...(on ? hits : []),
    ]);
  const canRelabel = project.role !== "annotator" && !project.is_archived;
  const address = new URLSearchParams(
    Object.entries(asked).map(([key, value]) => [key, `${value}`]),
  );
  return (
    <>
      <SearchForm {...{ project, question, set }} />
      {found.data && <ErrorAlert error={found.error} />}
      <Loaded query={found}>
        {({ hits, count, labels, pending, page_size }) => {
          const finals = hits.filter(({ is_final }) => is_final);
          return (
            <>
              <Pending count={pending} />
              <Group gap={6} role="group" aria-label={t("search.byLabel")}>
                {labels.map(({ label, count }) => (
                  <Button
                    key={label}
                    size="compact-sm"
                    fw={400}
                    variant={label === question.label ? "light" : "default"}
                    aria-pressed={label === question.label}
                    onClick={() => set({ label: label === question.label ? "" : label })}
                  >
                    <LabelName project={project.id} label={label} />
                    &ensp;<b>{count}</b>
                  </Button>
                ))}
              </Group>
              {canRelabel && <Relabelling {...{ project, chosen }} onDone={() => choose([])} />}
              <Paper withBorder className="concordance" aria-busy={found.isPlaceholderData}>
                <header>
                  {canRelabel && finals.length > 0 && (
                    <Checkbox
                      size="xs"
                      aria-label={t("search.choosePage")}
                      checked={finals.every(isChosen)}
                      disabled={found.isPlaceholderData}
                      onChange={({ target }) => toggle(finals, target.checked)}
                    />
                  )}
                  <Text size="sm" role="status" flex={1}>
                    {count || project.counts.finished
                      ? t("search.count", { count })
                      : t("search.nothingYet")}
                  </Text>
                  {count > 0 && !pending && (
                    <Button
                      size="xs"
                      variant="default"
                      component="a"
                      href={`/api/projects/${project.id}/search/csv/?${address}`}
                      download
                      leftSection={<IconDownload size={14} />}
                    >
                      CSV
                    </Button>
                  )}
                </header>
                {hits.map((hit) => (
                  <div key={keyOf(hit)}>
                    {canRelabel && (
                      <Checkbox
                        size="xs"
                        aria-label={t("search.choose", { title: hit.title })}
                        checked={isChosen(hit)}
                        disabled={!hit.is_final || found.isPlaceholderData}
                        onChange={({ target }) => toggle([hit], target.checked)}
                      />
                    )}
                    <span className="whence" title={hit.title} lang="zh">
                      {[hit.is_final && !question.annotator ? "" : hit.author, hit.title]
                        .filter(Boolean)
                        .join(" · ")}
                    </span>
                    <HitLine project={project.id} hit={hit} isAligned />
                    <span className="verdict">
                      <LabelName
                        project={project.id}
                        label={hit.label}
                        nuclearity={hit.nuclearity}
                      />
                      {hit.head && <small lang="zh"> · {hit.head}</small>}
                    </span>
                  </div>
                ))}
              </Paper>
              <Pagination
                mx="auto"
                size="sm"
                hideWithOnePage
                withControls={false}
                total={Math.ceil(count / page_size)}
                value={Number(page)}
                onChange={(to) => set({ page: `${to}` })}
              />
            </>
          );
        }}
      </Loaded>
    </>
  );
}
