import { useState } from "react";

import { rowsOf, toggled } from "./tree/folding";
import type { Way } from "./tree/gestures";
import { find, holds, parentOf, same, spanOf, topDown } from "./tree/spans";
import type { Article, Node, Span } from "./types";

// An article with more than either opens with its paragraphs shortened.
const [MANY_PARAGRAPHS, MANY_CHARACTERS] = [12, 2500];

export type TreeSelection = ReturnType<typeof useSelection>;

/** Where a person is in an article, and how much of it they see. None of this is saved. */
export function useSelection({ paragraphs }: Article, nodes: Node[]) {
  const size = paragraphs.length;
  const [picks, setPicks] = useState<{ anchor: Span; head: Span }>();
  const [folds, setFolds] = useState<Span[]>([]);
  const [isCompact, setCompact] = useState(
    size > MANY_PARAGRAPHS || paragraphs.join("").length > MANY_CHARACTERS,
  );
  const selected = picks && [
    Math.min(picks.anchor[0], picks.head[0]),
    Math.max(picks.anchor[1], picks.head[1]),
  ];
  const node = selected && find(nodes, selected);
  const rows = rowsOf(nodes, folds, size, selected);
  const rowAt = (paragraph: number) => rows.find(([, last]) => paragraph <= last) ?? rows[0];
  const isRow = (span: Span) => rows.some((row) => same(row, span));
  const select = (span?: Span) => setPicks(span && { anchor: span, head: span });
  const beside = (span: Span, way: Way) =>
    rowAt(way < 0 ? Math.max(span[0] - 1, 1) : Math.min(span[1] + 1, size));

  return {
    selected,
    node,
    cursor: picks?.head,
    rows,
    isCompact,
    isFolded: node !== undefined && isRow(spanOf(node)),
    select,
    extend: (head: Span) => setPicks({ anchor: picks?.anchor ?? head, head }),
    toggleCompact: () => setCompact(!isCompact),
    toggleFold: (span: Span) => setFolds(toggled(folds, span)),
    toParagraph: (paragraph: number) => select(rowAt(Math.min(Math.max(paragraph, 1), size))),

    /** From a node's label, the next row is the one just above or below it. */
    step(way: Way) {
      if (!picks) return select(rows.at(way < 0 ? -1 : 0));
      const open = isRow(picks.head) ? undefined : find(nodes, picks.head);
      select(open ? rowAt(open.children[0][1] + (way < 0 ? 0 : 1)) : beside(picks.head, way));
    },
    stretch(way: Way) {
      if (!picks) return select(rows[0]);
      const head = beside(picks.head, way);
      setPicks({ ...picks, head: holds(picks.anchor, head) ? picks.anchor : head });
    },
    toParent() {
      if (!selected) return select([1, size]);
      const around = topDown(nodes).findLast((each) => holds(spanOf(each), selected));
      const parent = node ? parentOf(nodes, selected) : around;
      if (parent) select(spanOf(parent));
    },
    toChild: () => select(node?.children[0] ?? selected ?? rows[0]),

    /** Through the nodes, parents first. */
    toNode(way: Way) {
      const spans = topDown(nodes)
        .map(spanOf)
        .filter((span) => !rows.some((row) => holds(row, span) && !same(row, span)));
      const order = (span: Span) =>
        selected ? span[0] - selected[0] || selected[1] - span[1] : way;
      const navigation = spans.filter((span) => order(span) * way > 0);
      select((navigation.length ? navigation : spans).at(way < 0 ? -1 : 0));
    },
  };
}
