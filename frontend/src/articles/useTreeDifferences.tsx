import { Fragment, memo, useMemo } from "react";

import type { Editing } from "../features/editor/useEditing";
import type { Difference } from "../features/review/useReview";
import type { Spot } from "../ui/desk";
import { useLocale } from "./strings";
import { aligned, holdsSide, isUncut, takeSide } from "./tree/aligning";
import { regions } from "./tree/differences";
import { isNucleus } from "./tree/edits";
import { leavesOf } from "./tree/leaves";
import { bare } from "./tree/pins";
import { carry, finest, placeOf } from "./tree/places";
import { find, show, spanOf } from "./tree/spans";
import type { ArticleWork, Node, Span, TreeLabels } from "./types";
import { useRelations } from "./useRelations";
import type { Tree } from "./useTree";

export type TreeDifference = Difference & { span?: Span; nodes?: Node[][] };

export type Comparison = ReturnType<typeof compare>;

/** The answers' trees on the finest of their segments, and where they differ. */
function compare(answers: ArticleWork["answers"]) {
  const all = answers.flatMap(({ labels }) => (labels.segments ? [labels.segments] : []));
  const segments = all.length ? finest(all) : undefined;
  const trees = answers.map(({ labels }) => aligned(labels, segments));
  return { finest: segments, trees, regions: regions(trees, segments?.length) };
}

export const useComparison = ({ answers }: ArticleWork) =>
  useMemo(() => compare(answers), [answers]);

export function useTreeDifferences(
  { answers, content }: ArticleWork,
  { labels, edit }: Editing<ArticleWork>,
  tree: Tree,
  comparison: Comparison,
) {
  const { t } = useLocale();
  const leaves = useMemo(() => leavesOf(content, comparison.finest), [content, comparison]);
  function spotOf(span: Span): Spot {
    const place = placeOf(leaves, span);
    const inAnswer = carry(span, leaves, tree.leaves);
    const node = inAnswer && find(tree.nodes, inAnswer);
    const name = t("article.paragraphs", { span: show(span) });
    return { about: node ? "node" : "passage", place, name, shape: node?.children.join(" ") };
  }
  const inTree = comparison.regions.map((region): TreeDifference => ({
    key: region.span.join(),
    title: t("article.paragraphs", { span: show(region.span) }),
    span: region.span,
    spot: spotOf(region.span),
    nodes: region.sides,
    sides: region.sides.map((side) => ({
      content: <Side nodes={side} />,
      value: JSON.stringify(side.map(bare)),
      holds: holdsSide(labels, region, side, comparison.finest),
      take: () => tree.adopt(takeSide(tree.scheme, tree.draft, region, side, comparison.finest)),
    })),
  }));
  if (labels.segments) return inTree;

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
      value: JSON.stringify(text),
      holds: read(labels) === text,
      take: () => write(text),
    }));
    return [{ ...place, sides }];
  });
  return [...inTree, ...inTexts];
}

/** One answer's nodes in a difference, each on a line, with its nuclei in bold. */
const Side = memo(function Side({ nodes }: { nodes: Node[] }) {
  const { t } = useLocale();
  const { nameOf } = useRelations();
  if (!nodes.length) return t("review.unjoined");
  return nodes.map((node, at) =>
    isUncut(node) ? (
      <span key={at}>{t("review.leftWhole", { span: show(spanOf(node)) })}</span>
    ) : (
      <span key={at}>
        {nameOf(node.relation)}{" "}
        {node.children.map((child, at) => (
          <Fragment key={at}>
            {at > 0 && " | "}
            {isNucleus(node, at) ? <b>{show(child)}</b> : show(child)}
          </Fragment>
        ))}
      </span>
    ),
  );
});
