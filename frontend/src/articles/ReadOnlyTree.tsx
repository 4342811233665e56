import { Text } from "@mantine/core";
import { useMemo } from "react";

import type { LabelsViewProps } from "../ui/kind";
import { NodeLabel, withNuclei } from "./NodeLabel";
import { ParagraphTree } from "./ParagraphTree";
import { useLocale } from "./strings";
import { leavesOf } from "./tree/leaves";
import { covering } from "./tree/places";
import { same, spanOf } from "./tree/spans";
import type { Article, Span, TreeLabels } from "./types";
import { UnitContext } from "./unit";
import { ProjectContext } from "./useRelations";

export function ReadOnlyTree({ work, labels, at }: LabelsViewProps) {
  const { t } = useLocale();
  const { nodes, segments, topics, lead, abstract } = labels as TreeLabels;
  const article = work.content as Article;
  const leaves = useMemo(() => leavesOf(article, segments), [article, segments]);
  const selected = at && at[0] < at[1] ? covering(leaves, at) : undefined;
  const written = (name: string, text: string | null) =>
    text !== null && (
      <Text size="xs">
        <b>{name}</b> {text}
      </Text>
    );
  const summary = ([number]: Span) => (
    <>
      {written(t("summary.topic", { number }), topics[number - 1])}
      {number === topics.length && written(t("summary.lead"), lead)}
      {number === topics.length && written(t("summary.abstract"), abstract)}
    </>
  );
  return (
    <ProjectContext value={work.project}>
      <UnitContext value={work.unit ?? "paragraph"}>
        <ParagraphTree
          {...{ article, leaves }}
          branches={nodes.map((node) => ({
            ...withNuclei(node),
            tone: selected && same(spanOf(node), selected) ? ("selected" as const) : undefined,
          }))}
          selected={selected}
          cursor={selected}
          label={(node) => <NodeLabel node={node} />}
          underRow={segments ? undefined : summary}
        />
      </UnitContext>
    </ProjectContext>
  );
}
