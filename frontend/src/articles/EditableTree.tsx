import {
  IconArrowMerge,
  IconFoldDown,
  IconHelpTriangleFilled,
  IconPlus,
  IconScissors,
} from "@tabler/icons-react";
import { type MouseEvent, useMemo } from "react";

import { once } from "../ui/once";
import { CuttableText } from "./CuttableText";
import { NodeLabel, withNuclei } from "./NodeLabel";
import { ParagraphTree } from "./ParagraphTree";
import { useLocale } from "./strings";
import { SummaryText } from "./SummaryText";
import { TopicClauses } from "./TopicClauses";
import { chanceOf, ratingOf } from "./tree/doubts";
import { group } from "./tree/gestures";
import { clausesOf } from "./tree/sentences";
import { find, holds, same, spanOf } from "./tree/spans";
import { pickedIn } from "./tree/topics";
import { TreeOverview } from "./TreeOverview";
import type { Article, Node, Span } from "./types";
import type { Commands } from "./useCommands";
import type { Cutting } from "./useCutting";
import { useDragging } from "./useDragging";
import { type TreeFunctions, useFunctionName } from "./useFunctions";
import type { TreeSelection } from "./useSelection";
import type { SummaryTexts } from "./useSummary";
import type { Tree } from "./useTree";

interface Props {
  article: Article;
  tree: Tree;
  selection: TreeSelection;
  commands: Commands;
  cutting: Cutting;
  summary: SummaryTexts;
  functions: TreeFunctions;
  /** While the keys choose where to split: the gap that Enter would take. */
  aimedGap?: number;
}

function focus(button: HTMLButtonElement) {
  button.focus();
  return () => button.blur();
}

/** The tree as a person edits it. */
export function EditableTree(props: Props) {
  const { article, tree, selection, commands, cutting, summary, aimedGap } = props;
  const { t } = useLocale();
  const nameOfFunction = useFunctionName();
  const dragging = useDragging(tree, selection.select);
  const { selected } = selection;
  const isOnlySelected = (row: Span) => selected !== undefined && same(selected, row);
  const { topics } = summary;
  /** Per paragraph, whether its underlined clauses are all of its topic sentence. */
  const areVerbatim = useMemo(
    () => topics.map((topic, at) => pickedIn(clausesOf(article.paragraphs[at]), topic).isVerbatim),
    [topics, article],
  );
  const pick = (span: Span, { shiftKey }: MouseEvent) =>
    shiftKey ? selection.extend(span) : selection.select(span);

  function label(node: Node) {
    const span = spanOf(node);
    const marks = commands.marksOf(node);
    return (
      <NodeLabel
        node={node}
        chance={marks.doubtful ? chanceOf(ratingOf(tree.rated, node), node.relation) : undefined}
        marks={marks}
        aria-pressed={isOnlySelected(span)}
        onClick={(event) => pick(span, event)}
        onDoubleClick={() => selection.toggleFold(span)}
        {...dragging.source(span)}
        {...dragging.target(span)}
      />
    );
  }

  /** Beside the selected segment, the way to merge it with its neighbour. */
  function merger(gap: number) {
    const isBeside = cutting.caret === undefined && [gap, gap + 1].includes(cutting.leaf ?? 0);
    const merge = isBeside && commands.merging([gap, gap + 1]);
    return (
      merge && (
        <button aria-label={t("segments.mergeAt", { gap, next: gap + 1 })} onClick={once(merge)}>
          <IconArrowMerge size={13} /> {t("segments.merge")}
        </button>
      )
    );
  }

  function joinOrSplit(gap: number) {
    const range = commands.openGaps.find((open) => open.gap === gap)?.span;
    if (range) {
      const join = () => {
        const gesture = group(tree.scheme, tree.nodes, range);
        if (gesture) tree.apply(gesture);
        selection.select(range);
      };
      return (
        <button aria-label={t("tree.joinAt", { gap })} onClick={once(join)}>
          <IconPlus size={13} /> {t("tree.join")}
        </button>
      );
    }
    const number = commands.gaps.indexOf(gap) + 1;
    if (!number) return null;
    return (
      <button
        ref={gap === aimedGap ? focus : undefined}
        aria-label={t("tree.splitAt", { gap })}
        data-aimed={gap === aimedGap || undefined}
        onClick={once(() => commands.splitAt(gap)?.())}
      >
        <IconScissors size={13} /> {t(tree.segments ? "tree.splitShort" : "actions.splitHere")}
        {aimedGap && number < 10 && <kbd className="key">{number}</kbd>}
      </button>
    );
  }

  function inFold(row: Span) {
    const count = commands.marked.filter((span) => holds(row, span)).length;
    const name = [
      t("tree.unfoldCount", { count: row[1] - row[0] + 1 }),
      ...(count ? [t("tree.doubtsWithin", { count })] : []),
    ].join(t("review.comma"));
    return (
      <button
        className="unfold"
        aria-label={name}
        title={name}
        onClick={() => selection.toggleFold(row)}
      >
        {count > 0 && (
          <span>
            <IconHelpTriangleFilled size={13} />
            {count}
          </span>
        )}
        <IconFoldDown size={16} />
      </button>
    );
  }

  function inRow(row: Span) {
    const [number, last] = row;
    const { text } = tree.leaves[number - 1];
    if (number === cutting.leaf) return <CuttableText text={text} cutting={cutting} />;
    if (!tree.segments && number === last)
      return <TopicClauses {...{ number, text, summary }} isPickable={isOnlySelected(row)} />;
  }

  /** The style sheet writes it on the row's upper edge. */
  function functionOn(row: Span) {
    const found = props.functions.of(row);
    return (
      found && {
        "data-function": nameOfFunction(found.function),
        "data-overruled": found.function !== found.derived || undefined,
      }
    );
  }

  function topicUnder(row: Span) {
    const [number] = row;
    if (isOnlySelected(row)) return <SummaryText field={number} summary={summary} />;
    if (!areVerbatim[number - 1] && !selection.isCompact && topics[number - 1])
      return (
        <div className="topic user-text" lang="zh">
          {topics[number - 1]}
        </div>
      );
  }

  function underRow(row: Span) {
    const node = find(tree.nodes, row);
    if (!node) return topicUnder(row);
    const count = commands.marked.filter((span) => holds(row, span)).length;
    return (
      <div className="folded">
        {label(node)}
        <button onClick={() => selection.toggleFold(row)}>
          <IconFoldDown size={14} /> {t("tree.unfoldCount", { count: row[1] - row[0] + 1 })}
        </button>
        {count > 0 && t("tree.doubtsWithin", { count })}
      </div>
    );
  }

  return (
    <ParagraphTree
      article={article}
      branches={tree.nodes.map((node) => ({
        ...withNuclei(node),
        tone: node === selection.node ? ("selected" as const) : undefined,
      }))}
      leaves={tree.leaves}
      {...{ label, inRow }}
      {...(tree.segments ? { inFold } : { underRow })}
      inGap={(gap) => joinOrSplit(gap) ?? merger(gap)}
      footer={
        !tree.segments &&
        !selection.focus && (
          <footer>
            <SummaryText field="lead" summary={summary} />
            <SummaryText field="abstract" summary={summary} />
          </footer>
        )
      }
      bookmark={selection.bookmark}
      keptGap={aimedGap}
      beside={
        selection.isLong
          ? (inView) => <TreeOverview {...{ tree, selection, commands, inView }} />
          : undefined
      }
      rows={selection.rows}
      isCompact={selection.isCompact}
      selected={selection.selected}
      cursor={selection.cursor}
      onPick={pick}
      rowProps={(row) => ({ ...dragging.target(row), ...functionOn(row) })}
      handleProps={dragging.source}
    />
  );
}
