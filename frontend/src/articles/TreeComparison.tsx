import { IconCheck, IconScissors } from "@tabler/icons-react";
import { useMemo, useState } from "react";

import type { Review } from "../features/review/useReview";
import { NodeLabel, withNuclei } from "./NodeLabel";
import { Overview } from "./Overview";
import { ParagraphTree } from "./ParagraphTree";
import { useLocale } from "./strings";
import { holdsSide, isUncut, takeSide } from "./tree/aligning";
import { hasSide } from "./tree/differences";
import { leavesOf } from "./tree/leaves";
import { edgesOf, gapAt } from "./tree/places";
import { recut, type Segmented } from "./tree/segmenting";
import { show, spanOf } from "./tree/spans";
import type { ArticleWork, Node, Span } from "./types";
import type { Tree } from "./useTree";
import type { Comparison, TreeDifference } from "./useTreeDifferences";

interface Props {
  work: ArticleWork;
  tree: Tree;
  comparison: Comparison;
  review: Review<TreeDifference>;
  hasOverview: boolean;
}

/** Two answers on either side of their text. Of more, a reviewer picks the one on the right. */
export function TreeComparison({ work, tree, comparison, review, hasOverview }: Props) {
  const { differences, current } = review;
  const { finest, trees } = comparison;
  const { t } = useLocale();
  const leaves = useMemo(() => leavesOf(work.content, finest), [work.content, finest]);
  const [picked, setPicked] = useState<{ side: number; key?: string }>();
  // Until one is picked for this difference, it is an answer that differs there from the first.
  const rival = current?.nodes?.findIndex((side, _, [first]) => !hasSide(first, side)) ?? -1;
  const chosen = current?.sides.findIndex(({ holds }) => holds) ?? -1;
  const suggested = [chosen, rival, picked?.side ?? 1].find((side) => side > 0) ?? 1;
  const facing = picked && picked.key === current?.key ? picked.side : suggested;
  function branches(side: number) {
    const differing = new Map(
      differences.flatMap(
        ({ nodes }, at) => nodes?.[side].map((node) => [node, at] as const) ?? [],
      ),
    );
    return (trees.at(side) ?? work.labels.nodes).map((node) => {
      const at = differing.get(node) ?? -1;
      const tone = at < 0 ? undefined : review.toneOf(differences[at], side);
      return { ...withNuclei(node), at, tone };
    });
  }

  /** Below the paragraph a difference can be large, so one node of it can be taken alone. */
  function alone({ children, relation, center }: Node) {
    const node = { children, relation, center };
    const outline = { span: spanOf(node), parts: children };
    if (holdsSide(tree, outline, [node], finest))
      return <IconCheck size={14} className="held" aria-label={t("review.held")} />;
    const name = t("review.takeNode", { span: show(outline.span) });
    const take = () => tree.adopt(takeSide(tree.scheme, tree.draft, outline, [node], finest));
    return (
      <button className="take" aria-label={name} title={name} onClick={take}>
        +
      </button>
    );
  }

  function label(node: Node & { at: number }) {
    const go = node.at < 0 ? undefined : () => review.go(node.at);
    return (
      <>
        {isUncut(node) ? (
          <button className="pill uncut" disabled={!go} onClick={go}>
            {t("review.uncut")}
          </button>
        ) : (
          <NodeLabel node={node} isPlain onClick={go} />
        )}
        {finest && node.at === review.at && !isUncut(node) && alone(node)}
      </>
    );
  }

  const cuttersAt = (gap: number) =>
    work.answers.filter(({ labels }) => gapAt(labels.segments ?? leaves, edgesOf(leaves)[gap]));
  const isDisputed = (gap: number) => cuttersAt(gap).length < work.answers.length;

  /** Who cut the text at a gap, if not all did. The result can be cut there or not. */
  function inGap(gap: number) {
    const { segments } = tree;
    if (!segments || !isDisputed(gap)) return null;
    const [offset, cutters] = [edgesOf(leaves)[gap], cuttersAt(gap)];
    const isCut = gapAt(segments, offset) !== undefined;
    const [at, notAt] = isCut ? [[], [offset]] : [[offset], []];
    const toggle = () =>
      tree.adopt({ ...recut(tree.scheme, tree.draft as Segmented, at, notAt), chosen: [] });
    const names = cutters.map(({ username }) => username).join(t("review.comma"));
    return (
      <>
        <span className="cutters">
          <IconScissors size={13} aria-hidden /> {t("review.cutBy", { names })}
        </span>
        <button onClick={toggle}>{t(isCut ? "review.dropCut" : "review.takeCut")}</button>
      </>
    );
  }

  const marks = differences.flatMap(({ span, nodes, ...difference }, at) => {
    const top = nodes?.flat().at(0);
    return span && top && review.isOpen(difference) ? [{ span, at, gap: top.children[0][1] }] : [];
  });
  const [visited, setVisited] = useState<{ leaf: number; from: number }>();
  const overview = (inView: Span) => (
    <Overview
      {...{ leaves, marks, inView }}
      branches={trees.at(0) ?? []}
      describe={(count) => t("overview.differences", { count })}
      selected={current?.span}
      onLeaf={(leaf) => setVisited({ leaf, from: review.at })}
      onMark={({ at }) => {
        setVisited(undefined);
        review.go(at);
      }}
    />
  );
  if (visited && visited.from !== review.at) setVisited(undefined);
  const others = work.answers.slice(1);
  return (
    <div className="with-overview">
      <ParagraphTree
        article={work.content}
        {...{ leaves, label, inGap }}
        isRoomy={finest && isDisputed}
        branches={branches(0)}
        facing={others.length ? branches(facing) : undefined}
        selected={current?.span}
        cursor={visited ? [visited.leaf, visited.leaf] : current?.span}
        beside={hasOverview ? overview : undefined}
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
    </div>
  );
}
