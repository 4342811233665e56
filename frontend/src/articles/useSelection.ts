import { useMemo, useState } from "react";

import { keptAt, useKept } from "../features/editor/useKept";
import { Bookmark } from "./bookmark";
import { foldsAt, levelsOf, rowsOf } from "./tree/folding";
import type { Way } from "./tree/gestures";
import type { Leaf, Level } from "./tree/leaves";
import { covering, leafAt, type Place, placeOf } from "./tree/places";
import {
  around,
  cover,
  find,
  holds,
  keyOf,
  parentOf,
  same,
  spanOf,
  topDown,
  union,
} from "./tree/spans";
import type { ArticleWork, Node, Span } from "./types";

// An article with more than either opens with its paragraphs shortened.
const [MANY_PARAGRAPHS, MANY_CHARACTERS] = [12, 2500];
/** A tree of more paragraphs than this is long. One of segments is taken to be. */
const LONG = 30;

export type TreeSelection = ReturnType<typeof useSelection>;

/**
 * Where a person is in an article, and how much of it they see. The tab keeps it, as places in the
 * text, so that it stays put when segments are cut or merged.
 */
export function useSelection(
  work: ArticleWork,
  leaves: Leaf[],
  nodes: Node[],
  isSegmented: boolean,
) {
  const size = leaves.length;
  const [picks, setPicks] = useKept<{ anchor: Place; head: Place } | undefined>(
    work,
    "picks",
    undefined,
  );
  const [focused, setFocused] = useKept<Place | undefined>(work, "focus", undefined);
  const [level, setLevel] = useKept<Level | undefined>(work, "level", undefined);
  /** Nodes that were folded or unfolded one by one. A later entry overrides an earlier. */
  const [byHand, setByHand] = useKept<{ place: Place; isShut: boolean }[]>(work, "folds", []);
  const [isCompact, setCompact] = useKept(
    work,
    "compact",
    !isSegmented && (size > MANY_PARAGRAPHS || placeOf(leaves, [1, size])[1] > MANY_CHARACTERS),
  );
  const [bookmark] = useState(() => new Bookmark(keptAt(work, "view")));
  const { anchor, cursor, selected } = useMemo(() => {
    if (!picks) return {};
    const [anchor, cursor] = [covering(leaves, picks.anchor), covering(leaves, picks.head)];
    return { anchor, cursor, selected: union(anchor, cursor) };
  }, [leaves, picks]);
  const focus = useMemo(() => {
    const span = focused && around(nodes, covering(leaves, focused));
    return span && !same(span, [1, leaves.length]) ? span : undefined;
  }, [leaves, nodes, focused]);
  const rows = useMemo(() => {
    const folds = new Map(level && foldsAt(nodes, leaves, level).map((one) => [keyOf(one), one]));
    for (const { place, isShut } of byHand) {
      const span = covering(leaves, place);
      if (isShut) folds.set(keyOf(span), span);
      else folds.delete(keyOf(span));
    }
    if (focus) folds.delete(keyOf(focus));
    return rowsOf(nodes, [...folds.values()], focus ?? [1, leaves.length], selected);
  }, [leaves, nodes, level, byHand, focus, selected]);
  const levels = useMemo(() => (isSegmented ? levelsOf(leaves) : []), [leaves, isSegmented]);

  const shown = cover(rows);
  const node = selected && find(nodes, selected);
  const rowAt = (leaf: number) => rows.find(([, last]) => leaf <= last) ?? rows[rows.length - 1];
  const isRow = (span: Span) => same(rowAt(span[0]), span);
  const beside = (span: Span, way: Way) => rowAt(way < 0 ? span[0] - 1 : span[1] + 1);

  /** Reaching out of the subtree widens it. Going elsewhere leaves it. */
  function pick(from: Span, head: Span) {
    bookmark.follow();
    setPicks({ anchor: placeOf(leaves, from), head: placeOf(leaves, head) });
    const span = union(from, head);
    if (!focus || holds(focus, span)) return;
    const isApart = span[1] < focus[0] || focus[1] < span[0];
    setFocused(isApart ? undefined : placeOf(leaves, union(focus, span)));
  }
  const select = (span?: Span) => (span ? pick(span, span) : setPicks(undefined));

  function setFocus(span?: Span) {
    setFocused(span && placeOf(leaves, span));
    // What was in view stays in view.
    const kept = span ? selected && !holds(span, selected) && span : !selected && focus;
    if (kept) setPicks({ anchor: placeOf(leaves, kept), head: placeOf(leaves, kept) });
  }
  const subtree = selected && around(nodes, selected);
  const canNarrow = subtree && subtree[0] < subtree[1] && !same(subtree, shown);

  function foldTo(next?: Level) {
    setLevel(next);
    setByHand([]);
    const folds = next && selected ? foldsAt(nodes, leaves, next) : [];
    const fold = folds.find((span) => selected && holds(span, selected) && holds(shown, span));
    if (fold) select(fold);
  }

  /** The first row in view, if the person has scrolled there from the selection or the start. */
  function scrolledTo(): Span | undefined {
    const { offset, isAway } = bookmark.position;
    const row = rowAt(leafAt(leaves, offset));
    return (cursor ? isAway : row !== rows[0]) ? row : undefined;
  }

  return {
    bookmark,
    scrolledTo,
    /** A move from the selection. While that is out of sight, it goes to the first row in view. */
    fromView:
      <By>(move: (by: By) => void, by: By) =>
      () => {
        const row = scrolledTo();
        if (row) select(row);
        else move(by);
      },
    selected,
    node,
    cursor,
    rows,
    isCompact,
    isFolded: node !== undefined && isRow(spanOf(node)),
    /** Whether it is offered an overview, and work on one subtree. */
    isLong: isSegmented || size > LONG,
    select,
    /** Select a range, and keep one of its gaps in view. */
    selectAt: (range: Span, gap: number) =>
      pick(range, holds(shown, range) ? rowAt(gap + 1) : [gap + 1, gap + 1]),
    extend: (head: Span) => pick(anchor ?? head, head),
    toggleCompact: () => setCompact(!isCompact),
    toggleFold: (span: Span) =>
      setByHand([...byHand, { place: placeOf(leaves, span), isShut: !isRow(span) }]),
    toLeaf: (leaf: number) => select(rowAt(leaf)),
    /** To any leaf, even one outside the subtree. */
    jumpTo: (leaf: number) => select(holds(shown, [leaf, leaf]) ? rowAt(leaf) : [leaf, leaf]),
    /** So many rows up or down. */
    page(by: number) {
      const from = cursor ? rows.indexOf(rowAt(cursor[by < 0 ? 0 : 1])) : -1;
      select(rows[Math.min(Math.max(from + by, 0), rows.length - 1)]);
    },

    level,
    levels,
    foldTo,
    nextLevel: () => foldTo(levels.at(level ? levels.indexOf(level) + 1 : 0)),

    /** The subtree that is being worked on. Nothing else is shown. */
    focus,
    setFocus,
    /** Work on the subtree that holds the selection, if that is narrower than what is shown. */
    narrow: canNarrow ? () => setFocus(subtree) : undefined,

    /** From a node's label, the next row is the one just above or below it. */
    step(way: Way) {
      if (!cursor) return select(rows.at(way < 0 ? -1 : 0));
      const open = isRow(cursor) ? undefined : find(nodes, cursor);
      select(open ? rowAt(open.children[0][1] + (way < 0 ? 0 : 1)) : beside(cursor, way));
    },
    stretch(way: Way) {
      if (!anchor || !cursor) return select(rows[0]);
      const head = beside(cursor, way);
      pick(anchor, holds(anchor, head) ? anchor : head);
    },
    toParent() {
      if (!selected) return select(shown);
      const holder = topDown(nodes).findLast((each) => holds(spanOf(each), selected));
      const parent = node ? parentOf(nodes, selected) : holder;
      if (parent) select(spanOf(parent));
    },
    toChild: () => select(node?.children[0] ?? selected ?? rows[0]),

    /** Through the nodes, parents first. */
    toNode(way: Way) {
      const isShown = (span: Span) => isRow(span) || !holds(rowAt(span[0]), span);
      const spans = topDown(nodes)
        .map(spanOf)
        .filter((span) => holds(shown, span) && isShown(span));
      const order = (span: Span) =>
        selected ? span[0] - selected[0] || selected[1] - span[1] : way;
      const navigation = spans.filter((span) => order(span) * way > 0);
      select((navigation.length ? navigation : spans).at(way < 0 ? -1 : 0));
    },
  };
}
