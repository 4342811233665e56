import { Badge, Group, Stack, Table, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { useJobs } from "../../api/jobs";
import type { components } from "../../api/schema";
import type { Project } from "../../api/types";
import { useKind } from "../../ui/kind";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";

type Source = components["schemas"]["Source"];

export function useSources(project: Project): Source[] {
  useJobs(project.id, "trust"); // as it ends, the scores are fetched again
  const { data } = useQuery({
    queryKey: ["projects", project.id, "sources"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/sources/", byId(project.id))),
  });
  return data ?? [];
}

/** The other systems whose opinions are weighed in the drafts, if there are any. */
export function Sources({ project }: { project: Project }) {
  const { t } = useLocale();
  const sources = useSources(project);
  if (!sources.length) return null;
  return (
    <Panel title={t("sources.title")} hint={t("sources.hint")}>
      {sources.map((source) => (
        <SourceScores key={source.name + source.is_language_model} {...{ project, source }} />
      ))}
    </Panel>
  );
}

export function SourceScores({ project, source }: { project: Project; source: Source }) {
  const { t } = useLocale();
  const { measures } = useKind(project.kind).useLabelNames(project.id);
  const { name, texts = 0, learned = 0, source_scores = {}, local_scores = {} } = source;
  const shown = measures.filter(({ key }) => key in source_scores);
  const isCompared = texts > 0 && Object.keys(local_scores).length > 0;
  const rows = [{ name, scores: source_scores }];
  if (isCompared) rows.push({ name: t("sources.local"), scores: local_scores });
  return (
    <Stack gap={4}>
      <Group gap="xs">
        <Text size="sm" fw={600} className="user-text">
          {name}
        </Text>
        <Badge variant="light" color={source.trust === "high" ? undefined : "gray"} tt="none">
          {t(`sources.trust.${source.trust}`)}
        </Badge>
        <Text size="sm" c="dimmed">
          {t(source.is_language_model ? "sources.asked" : "sources.imported", {
            count: source.opinions,
          })}
        </Text>
      </Group>
      {shown.length > 0 && (
        <Table maw={640} tabularNums horizontalSpacing={4} verticalSpacing={4}>
          <Table.Thead>
            <Table.Tr>
              <Table.Td />
              {shown.map((measure) => (
                <Table.Th key={measure.key} ta="right">
                  {measure.name}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row, at) => (
              <Table.Tr key={at} ta="right">
                <Table.Th fw={400} className="user-text">
                  {row.name}
                </Table.Th>
                {shown.map(({ key }) => (
                  <Table.Td key={key}>{(row.scores[key] ?? 0).toFixed(1)}</Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      <Text size="sm" c="dimmed">
        {t(texts ? "sources.scoredOn" : "sources.unscored", { count: texts })}
        {learned > 0 &&
          t(isCompared ? "sources.learned" : "sources.allLearned", { count: learned })}
      </Text>
    </Stack>
  );
}
