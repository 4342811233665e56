import { Fragment, memo, useMemo } from "react";

import type { Editing } from "../features/editor/useEditing";
import type { Difference } from "../features/review/useReview";
import type { Spot } from "../ui/desk";
import { useLocale } from "./strings";
import { useFieldName } from "./SummaryText";
import { aligned, holdsSide, isUncut, takeSide } from "./tree/aligning";
import { regions } from "./tree/differences";
import { isNucleus } from "./tree/edits";
import { functionsOf } from "./tree/functions";
import { leavesOf } from "./tree/leaves";
import { bare } from "./tree/pins";
import { carry, finest, placeOf } from "./tree/places";
import { find, keyOf, same, show, spanOf } from "./tree/spans";
import { type Field, fieldsOf, isDisputed, stated, textIn } from "./tree/summary";
import type { ArticleWork, Node, Span } from "./types";
import { type TreeFunctions, useFunctionName } from "./useFunctions";
import { useRelations } from "./useRelations";
import type { SummaryTexts } from "./useSummary";
import type { Tree } from "./useTree";

export type TreeDifference = Difference & { span?: Span; nodes?: Node[][] };

export type Comparison = ReturnType<typeof compare>;

/** The answers' trees on the finest of their segments, and where they differ. */
function compare(answers: ArticleWork["answers"]) {
  const all = answers.flatMap(({ labels }) => (labels.segments ? [labels.segments] : []));
  const segments = all.length ? finest(all) : undefined;
  const trees = answers.map(({ labels }) => aligned(labels, segments));
  return {
    finest: segments,
    trees,
    regions: regions(trees, segments?.length),
    functions: segments ? [] : overruledIn(answers),
  };
}

/** The spans whose function some answers overrule and others do not, with what each overrules it by. */
function overruledIn(answers: ArticleWork["answers"]) {
  const overruled = answers.map(({ labels }) =>
    [...functionsOf(labels, labels.topics.length).values()].filter(
      (one) => one.function !== one.derived,
    ),
  );
  const spans = new Map(overruled.flat().map(({ span }) => [keyOf(span), span]));
  return [...spans.values()]
    .map((span) => ({
      span,
      names: overruled.map((some) => some.find((one) => same(one.span, span))?.function),
    }))
    .filter(({ names }) => new Set(names).size > 1);
}

export const useComparison = ({ answers }: ArticleWork) =>
  useMemo(() => compare(answers), [answers]);

export function useTreeDifferences(
  { answers, content }: ArticleWork,
  { labels }: Editing<ArticleWork>,
  { tree, summary, functions }: { tree: Tree; summary: SummaryTexts; functions: TreeFunctions },
  comparison: Comparison,
) {
  const { t } = useLocale();
  const [nameOfField, nameOfFunction] = [useFieldName(), useFunctionName()];
  const leaves = useMemo(() => leavesOf(content, comparison.finest), [content, comparison]);
  function spotOf(span: Span): Spot {
    const place = placeOf(leaves, span);
    const inAnswer = carry(span, leaves, tree.leaves);
    const node = inAnswer && find(tree.nodes, inAnswer);
    const name = t(span[0] < span[1] ? "article.paragraphs" : "article.paragraph", {
      span: show(span),
    });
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

  const given = answers.map((answer) => answer.labels);
  function inText(field: Field): TreeDifference {
    const isTopic = typeof field === "number";
    const spot = isTopic ? spotOf([field, field]) : undefined;
    return {
      key: isTopic ? `topic ${field - 1}` : field,
      title: nameOfField(field),
      ...(isTopic && { span: [field, field], spot }),
      sides: given.map((one) => {
        const text = stated(one, field);
        return {
          content: text ?? t("review.suggested"),
          value: JSON.stringify(text),
          holds: text === null ? !summary.isOwn(field) : summary.textOf(field) === text,
          take: () => summary.take(field, text),
        };
      }),
    };
  }
  const disputed = fieldsOf(labels).filter((field) => isDisputed(given, field));
  const inTopics = disputed.filter((field) => typeof field === "number");
  // A suggested lead or abstract follows the tree and the topic sentences, so those come first.
  const follows = (field: Field) =>
    inTree.length + inTopics.length > 0 && given.every((one) => textIn(one, field) === null);
  const inTexts = disputed.filter(
    (field) => inTopics.some((one) => one === field) || !follows(field),
  );

  const inFunctions = comparison.functions.map(({ span, names }): TreeDifference => ({
    key: `function ${span.join()}`,
    title: t("functions.of", { name: spotOf(span).name }),
    span,
    spot: spotOf(span),
    sides: names.map((name) => ({
      content: name === undefined ? t("functions.followsTree") : nameOfFunction(name),
      value: JSON.stringify(name ?? null),
      holds: holdsFunction(span, name),
      take: () => functions.overrule(span, name ?? functions.of(span)?.derived ?? ""),
    })),
  }));
  /** Nothing is left to decide about a node that the result lacks. */
  function holdsFunction(span: Span, name?: string): boolean {
    const now = functions.of(span);
    return !now || now.function === (name ?? now.derived);
  }
  return [...inTree, ...inTexts.map(inText), ...inFunctions];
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
