import { Fragment, useMemo } from "react";

import type { Editing } from "../features/editor/useEditing";
import type { Difference, Review } from "../features/review/useReview";
import { NodeLabel, withNuclei } from "./NodeLabel";
import { ParagraphTree } from "./ParagraphTree";
import { useLocale } from "./strings";
import { hasSide, regions, take } from "./tree/differences";
import { isNucleus } from "./tree/edits";
import { show } from "./tree/spans";
import type { ArticleWork, Node, Span, TreeLabels } from "./types";
import { useRelations } from "./useRelations";

type TreeDifference = Difference & { span?: Span; nodes?: Node[][] };

export function useTreeDifferences(work: ArticleWork, { labels, edit }: Editing<ArticleWork>) {
  const { t } = useLocale();
  const { answers } = work;
  const found = useMemo(() => regions(answers.map((answer) => answer.labels.nodes)), [answers]);
  const inTree = found.map((region): TreeDifference => ({
    key: region.span.join(),
    title: t("article.paragraphs", { span: show(region.span) }),
    span: region.span,
    nodes: region.sides,
    sides: region.sides.map((side) => ({
      content: side.map((node, at) => <Spelled key={at} node={node} />),
      holds: hasSide(labels.nodes, side),
      take: () => edit({ nodes: take(labels.nodes, region, side), pins: [] }),
    })),
  }));

  type Text = string | null;
  const texts = [
    ...labels.topics.map((_, at) => ({
      key: `topic ${at}`,
      title: t("summary.topic", { number: at + 1 }),
      span: [at + 1, at + 1],
      read: ({ topics }: TreeLabels) => topics[at],
      write: (text: Text) => edit({ topics: labels.topics.with(at, text) }),
    })),
    ...(["lead", "abstract"] as const).map((key) => ({
      key,
      title: t(`summary.${key}`),
      read: (one: TreeLabels) => one[key],
      write: (text: Text) => edit({ [key]: text }),
    })),
  ];
  const inTexts = texts.flatMap(({ read, write, ...place }): TreeDifference[] => {
    const written = answers.map((answer) => read(answer.labels));
    if (new Set(written).size < 2) return [];
    const sides = written.map((text) => ({
      content: text ?? t("review.suggested"),
      holds: read(labels) === text,
      take: () => write(text),
    }));
    return [{ ...place, sides }];
  });
  return [...inTree, ...inTexts];
}

/** A node on one line, with its nuclei in bold. */
function Spelled({ node }: { node: Node }) {
  const { nameOf } = useRelations();
  return (
    <span>
      {nameOf(node.relation)}{" "}
      {node.children.map((child, at) => (
        <Fragment key={at}>
          {at > 0 && " | "}
          {isNucleus(node, at) ? <b>{show(child)}</b> : show(child)}
        </Fragment>
      ))}
    </span>
  );
}

/** Two answers on either side of their text. Of any more, the second is the last one chosen. */
export function TreeComparison(props: { work: ArticleWork; review: Review<TreeDifference> }) {
  const { work, review } = props;
  const { differences, current } = review;
  const facing = Math.max(1, current?.sides.findLastIndex(({ holds }) => holds) ?? 1);
  const branches = (side: number) =>
    (work.answers.at(side) ?? work).labels.nodes.map((node) => {
      const at = differences.findIndex(({ nodes }) => nodes?.[side].includes(node));
      const tone = at < 0 ? undefined : review.toneOf(differences[at], side);
      return { ...withNuclei(node), at, tone };
    });
  const [first, second] = [work.answers.at(0), work.answers.at(facing)];
  return (
    <ParagraphTree
      article={work.content}
      branches={branches(0)}
      facing={second && branches(facing)}
      label={(node) => (
        <NodeLabel node={node} onClick={node.at < 0 ? undefined : () => review.go(node.at)} />
      )}
      selected={current?.span}
      cursor={current?.span}
    >
      <div className="whose">
        <b data-tone="first">{first?.username}</b>
        <b data-tone="second">{second?.username}</b>
      </div>
    </ParagraphTree>
  );
}
