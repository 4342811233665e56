import { IconFoldDown, IconPlus, IconScissors } from "@tabler/icons-react";
import type { MouseEvent } from "react";

import { NodeLabel, withNuclei } from "./NodeLabel";
import { ParagraphTree } from "./ParagraphTree";
import { useLocale } from "./strings";
import { chanceOf, DOUBTFUL, ratingOf } from "./tree/doubts";
import { group } from "./tree/gestures";
import { cover, find, holds, pieces, same, spanOf } from "./tree/spans";
import type { Article, Node, Span } from "./types";
import type { Commands } from "./useCommands";
import { useDragging } from "./useDragging";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

interface Props {
  article: Article;
  tree: Tree;
  selection: TreeSelection;
  commands: Commands;
  /** While the keys choose where to split: the gap that Enter would take. */
  aimedGap?: number;
}

function focus(button: HTMLButtonElement) {
  button.focus();
  return () => button.blur();
}

/** The tree as a person edits it. */
export function EditableTree({ article, tree, selection, commands, aimedGap }: Props) {
  const { t } = useLocale();
  const dragging = useDragging(tree, selection.select);
  const whole = [1, tree.size];
  const loose = pieces(tree.nodes, whole);
  const doubtful = commands.doubts.filter(({ sure }) => sure < DOUBTFUL).map(({ span }) => span);
  const pick = (span: Span, { shiftKey }: MouseEvent) =>
    shiftKey ? selection.extend(span) : selection.select(span);

  function label(node: Node) {
    const span = spanOf(node);
    const pins = tree.pins.filter((pin) => same(pin.span, span));
    const rating = pins.some((pin) => pin.relation) ? undefined : ratingOf(tree.rated, node);
    return (
      <NodeLabel
        node={node}
        chance={chanceOf(rating, node.relation)}
        marks={{
          pinned: pins.length > 0,
          doubtful: doubtful.some((each) => same(each, span)),
          changed: tree.isChanged(node),
        }}
        aria-pressed={selection.selected !== undefined && same(selection.selected, span)}
        onClick={(event) => pick(span, event)}
        onDoubleClick={() => selection.toggleFold(span)}
        {...dragging.source(span)}
        {...dragging.target(span)}
      />
    );
  }

  function inGap(gap: number) {
    const at = loose.findIndex(([, last]) => last === gap);
    if (at >= 0) {
      const range = cover(loose.slice(at, at + 2));
      const join = () => {
        const gesture = group(tree.scheme, tree.nodes, range);
        if (gesture) tree.apply(gesture);
        selection.select(range);
      };
      return (
        <button aria-label={t("tree.joinAt", { gap })} onClick={join}>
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
        onClick={() => commands.splitAt(gap)?.()}
      >
        <IconScissors size={13} /> {t("tree.split")}
        {aimedGap && number < 10 && <kbd className="key">{number}</kbd>}
      </button>
    );
  }

  function underRow(row: Span) {
    const node = find(tree.nodes, row);
    const count = doubtful.filter((span) => holds(row, span)).length;
    return (
      node && (
        <div className="folded">
          {label(node)}
          <button onClick={() => selection.toggleFold(row)}>
            <IconFoldDown size={14} /> {t("tree.unfoldCount", { count: row[1] - row[0] + 1 })}
          </button>
          {count > 0 && t("tree.doubtsWithin", { count })}
        </div>
      )
    );
  }

  return (
    <ParagraphTree
      article={article}
      branches={tree.nodes.map((node) => ({
        ...withNuclei(node),
        tone: node === selection.node ? ("selected" as const) : undefined,
      }))}
      {...{ label, inGap, underRow }}
      rows={selection.rows}
      isCompact={selection.isCompact}
      selected={selection.selected}
      cursor={selection.cursor}
      onPick={pick}
      rowProps={dragging.target}
      handleProps={dragging.source}
    />
  );
}
