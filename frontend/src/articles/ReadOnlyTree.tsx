import { Text } from "@mantine/core";

import type { Labels, Work } from "../api/types";
import { NodeLabel, withNuclei } from "./NodeLabel";
import { ParagraphTree } from "./ParagraphTree";
import { useLocale } from "./strings";
import type { Article, TreeLabels } from "./types";
import { ProjectContext } from "./useRelations";

export function ReadOnlyTree({ work, labels }: { work: Work; labels: Labels }) {
  const { t } = useLocale();
  const { nodes, topics, lead, abstract } = labels as TreeLabels;
  const written = (name: string, text: string | null) =>
    text !== null && (
      <Text size="xs">
        <b>{name}</b> {text}
      </Text>
    );
  return (
    <ProjectContext value={work.project}>
      <ParagraphTree
        article={work.content as Article}
        branches={nodes.map(withNuclei)}
        label={(node) => <NodeLabel node={node} />}
        underRow={([number]) => (
          <>
            {written(t("summary.topic", { number }), topics[number - 1])}
            {number === topics.length && written(t("summary.lead"), lead)}
            {number === topics.length && written(t("summary.abstract"), abstract)}
          </>
        )}
      />
    </ProjectContext>
  );
}
