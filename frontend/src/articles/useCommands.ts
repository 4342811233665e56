import { useMemo, useState } from "react";

import { choices, doubtsOf, ratingOf } from "./tree/doubts";
import * as gestures from "./tree/gestures";
import { ALL } from "./tree/lists";
import { canMerge } from "./tree/segmenting";
import { cover, holds, keyOf, parentOf, pieces, same, sameSpans, spanOf } from "./tree/spans";
import type { Node, Relation, Span } from "./types";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

export type Commands = ReturnType<typeof useCommands>;

/** What keys and buttons can do with the selection. A command that does not apply is undefined. */
export function useCommands(tree: Tree, selection: TreeSelection) {
  const { scheme, nodes, size, segments, rated } = tree;
  const { selected, node, select, focus, rows } = selection;
  const [visited, setVisited] = useState<Span>();

  const offer = (gesture: gestures.Gesture | undefined, thenSelect = selected) =>
    gesture &&
    (() => {
      tree.apply(gesture);
      select(gesture.merged ?? thenSelect);
    });
  const relate = (relation: Relation) =>
    selected && offer(gestures.relate(scheme, nodes, selected, relation));
  const center = (to: number) => selected && offer(gestures.center(scheme, nodes, selected, to));
  const parent = selected && parentOf(nodes, selected);
  const pins = tree.pins.filter((pin) => selected && same(pin.span, selected));
  const { pins: allPins, predicted } = tree;
  const { unchecked, marked } = useMemo(
    () => doubtsOf({ nodes, pins: allPins }, rated, predicted ?? []),
    [nodes, allPins, rated, predicted],
  );
  const markedKeys = useMemo(() => new Set(marked.map(keyOf)), [marked]);
  const isShown = (span: Span) => !focus || holds(focus, span);
  const doubts = marked.filter(isShown);
  const toCheck = doubts.length ? doubts : unchecked.filter(isShown);
  const openGaps = useMemo(() => {
    const loose = pieces(nodes, [1, size]);
    return loose
      .slice(1)
      .map((piece, at) => ({ gap: piece[0] - 1, span: cover([loose[at], piece]) }));
  }, [nodes, size]);
  const rating = node && ratingOf(tree.rated, node);
  const items = selected ? gestures.itemsOf(scheme, tree.decided, selected) : [];

  /** More than two segments merge only within a sentence, so that no slip of a key costs a tree. */
  function merging(range: Span) {
    const inner = tree.leaves.slice(range[0] - 1, range[1] - 1);
    const isModest = inner.length === 1 || !inner.some((leaf) => leaf.endsSentence);
    if (!segments || !canMerge(segments, range[0]) || !isModest) return;
    return () => {
      tree.merge(range);
      select(range);
    };
  }

  return {
    rating,
    pins,
    isChecked: node !== undefined && tree.isChecked(spanOf(node)),
    /** The marked nodes of the whole tree, the likeliest to be wrong first. */
    marked,
    /** Those of them that are shown. */
    doubts,
    /** Where an unfinished tree is not joined yet, each with the two subtrees beside it. */
    openGaps,
    marksOf: (one: Node) => ({
      pinned: tree.isPinned(spanOf(one)),
      doubtful: markedKeys.has(keyOf(spanOf(one))),
      changed: tree.isChanged(one),
    }),
    relate,
    center,
    best: (node ? choices(scheme, node, rating) : []).map((choice) => ({
      ...choice,
      run: relate(choice.relation),
    })),
    list: sameSpans(items, node?.children ?? [])
      ? undefined
      : offer(gestures.list(scheme, nodes, items)),
    group: selected && offer(gestures.group(scheme, nodes, selected)),
    dissolve:
      selected && offer(gestures.dissolve(scheme, nodes, selected, size), parent && spanOf(parent)),
    flip: selected && offer(gestures.flip(scheme, nodes, selected)),
    both: center(ALL),
    confirm: selected && tree.usesPins ? offer(gestures.confirm(nodes, selected)) : undefined,
    confirmAll:
      node &&
      tree.usesPins &&
      selection.isLong &&
      spanOf(node)[1] - spanOf(node)[0] >= node.children.length
        ? () => tree.apply(gestures.confirmAll(nodes, spanOf(node)))
        : undefined,
    merging,
    /** A segment with its neighbour, or the selected segments with each other. */
    merge(way: gestures.Way) {
      if (!selected) return;
      const [first, last] = selected;
      if (first < last) return merging(selected);
      return merging(way < 0 ? [first - 1, first] : [first, first + 1]);
    },
    toOpenGap: openGaps.length
      ? () => {
          const from = selection.cursor?.[0] ?? 0;
          const { span, gap } = openGaps.find((one) => one.gap >= from) ?? openGaps[0];
          selection.selectAt(span, gap);
        }
      : undefined,
    release: pins.length ? () => tree.release(pins) : undefined,
    fold: node && (() => selection.toggleFold(spanOf(node))),
    /** The gaps in view at which the selected node could divide instead. */
    gaps: rows
      .map(([, last]) => last)
      .filter((gap) => node && holds(spanOf(node), [gap, gap + 1]))
      .filter((gap) => !(node?.children.length === 2 && node.children[0][1] === gap)),
    splitAt: (gap: number) => selected && offer(gestures.splitAt(scheme, nodes, selected, gap)),
    move(way: gestures.Way) {
      const neighbour = selected && gestures.neighbours(nodes, selected, way, size).at(0);
      return neighbour && offer(gestures.move(scheme, nodes, selected, neighbour));
    },
    /** Through the marked nodes or, once none is left, the other unchecked ones. */
    toDoubt: toCheck.length
      ? () => {
          const isThere = visited && selected && same(visited, selected);
          const at = toCheck.findIndex((span) => isThere && same(span, visited));
          const span = toCheck[(at + 1) % toCheck.length];
          setVisited(span);
          select(span);
        }
      : undefined,
  };
}
