import { useMemo } from "react";

import { Overview } from "./Overview";
import { useLocale } from "./strings";
import { find } from "./tree/spans";
import type { Span } from "./types";
import type { Commands } from "./useCommands";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

interface Props {
  tree: Tree;
  selection: TreeSelection;
  commands: Commands;
  inView?: Span;
}

/** The editor's overview. It marks the doubts or, while the tree is unfinished, the open gaps. */
export function TreeOverview({ tree, selection, commands, inView }: Props) {
  const { t } = useLocale();
  const { nodes, leaves } = tree;
  const { marked, openGaps } = commands;
  const marks = useMemo(
    () =>
      openGaps.length
        ? openGaps
        : marked.map((span) => ({ span, gap: find(nodes, span)?.children[0][1] ?? span[0] })),
    [nodes, marked, openGaps],
  );
  return (
    <Overview
      {...{ leaves, marks, inView }}
      branches={nodes}
      describe={(count) => t(openGaps.length ? "overview.gaps" : "tree.doubtsWithin", { count })}
      selected={selection.selected}
      focus={selection.focus}
      onLeaf={selection.jumpTo}
      onMark={({ span, gap }) =>
        openGaps.length ? selection.selectAt(span, gap) : selection.select(span)
      }
    />
  );
}
