import { Text } from "@mantine/core";

import type { Article, HeadLabels, Judgment, Labels, TreeLabels, Work } from "../api/types";
import { NodeLabel, withNuclei } from "../articles/NodeLabel";
import { Sheet } from "../articles/Sheet";
import { useLocale } from "../i18n";
import { Units } from "../judgments/Units";

/** Labels on their text, to be read and not edited. */
export function LabelsView({ work, labels }: { work: Work; labels: Labels }) {
  const { t } = useLocale();
  if (work.kind === "judgments") {
    const { sentences } = labels as HeadLabels;
    return (
      <div className="sheet-scroller" tabIndex={0} role="region" aria-label={t("heads.text")}>
        <div className="facts user-text" lang="zh">
          {(work.content as Judgment).sentences.map(({ text }, at) => (
            <div key={at}>
              <Units text={text} units={sentences[at].units} />
            </div>
          ))}
        </div>
      </div>
    );
  }
  const { nodes, topics, lead, abstract } = labels as TreeLabels;
  const written = (name: string, text: string | null) =>
    text !== null && (
      <Text size="xs">
        <b>{name}</b> {text}
      </Text>
    );
  return (
    <Sheet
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
  );
}
