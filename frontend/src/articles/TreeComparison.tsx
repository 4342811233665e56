import { Fragment, useMemo, useState } from "react";

import type { Editing } from "../features/editor/useEditing";
import type { Difference, Review } from "../features/review/useReview";
import { NodeLabel, withNuclei } from "./NodeLabel";
import { ParagraphTree } from "./ParagraphTree";
import { useLocale } from "./strings";
import { hasSide, regions, take } from "./tree/differences";
import { isNucleus } from "./tree/edits";
import { bare } from "./tree/pins";
import { show } from "./tree/spans";
import type { ArticleWork, Node, Span, TreeLabels } from "./types";
import { useRelations } from "./useRelations";
import type { Tree } from "./useTree";

type TreeDifference = Difference & { span?: Span; nodes?: Node[][] };

export function useTreeDifferences(
  work: ArticleWork,
  { labels, edit }: Editing<ArticleWork>,
  tree: Tree,
) {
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
      value: JSON.stringify(side.map(bare)),
      holds: hasSide(labels.nodes, side),
      take: () => tree.adopt(take(tree.scheme, labels.nodes, region, side), side),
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
      value: JSON.stringify(text),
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

/** Two answers on either side of their text. Of more, a reviewer picks the one on the right. */
export function TreeComparison(props: { work: ArticleWork; review: Review<TreeDifference> }) {
  const { work, review } = props;
  const { differences, current } = review;
  const { t } = useLocale();
  const [picked, setPicked] = useState<{ side: number; key?: string }>();
  // Until one is picked for this difference, it is an answer that differs there from the first.
  const rival = current?.nodes?.findIndex((side, _, [first]) => !hasSide(first, side)) ?? -1;
  const chosen = current?.sides.findIndex(({ holds }) => holds) ?? -1;
  const suggested = [chosen, rival, picked?.side ?? 1].find((side) => side > 0) ?? 1;
  const facing = picked && picked.key === current?.key ? picked.side : suggested;
  const branches = (side: number) =>
    (work.answers.at(side) ?? work).labels.nodes.map((node) => {
      const at = differences.findIndex(({ nodes }) => nodes?.[side].includes(node));
      const tone = at < 0 ? undefined : review.toneOf(differences[at], side);
      return { ...withNuclei(node), at, tone };
    });
  const others = work.answers.slice(1);
  return (
    <ParagraphTree
      article={work.content}
      branches={branches(0)}
      facing={others.length ? branches(facing) : undefined}
      label={(node) => (
        <NodeLabel
          node={node}
          isPlain
          onClick={node.at < 0 ? undefined : () => review.go(node.at)}
        />
      )}
      selected={current?.span}
      cursor={current?.span}
    >
      <div className="whose">
        <b data-tone="first">{work.answers.at(0)?.username}</b>
        <div role="group" aria-label={t("review.facing")} data-tone="second">
          {others.length > 1 ? (
            others.map(({ username }, at) => (
              <button
                key={at}
                aria-pressed={at + 1 === facing}
                onClick={() => setPicked({ side: at + 1, key: current?.key })}
              >
                {username}
              </button>
            ))
          ) : (
            <b>{others.at(0)?.username}</b>
          )}
        </div>
      </div>
    </ParagraphTree>
  );
}
