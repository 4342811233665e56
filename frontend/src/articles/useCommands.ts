import { useState } from "react";

import { choices, ratingOf, unchecked } from "./tree/doubts";
import * as gestures from "./tree/gestures";
import { ALL } from "./tree/lists";
import { parentOf, same, sameSpans, spanOf } from "./tree/spans";
import type { Relation, Span } from "./types";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

export type Commands = ReturnType<typeof useCommands>;

/** What keys and buttons can do with the selection. A command that does not apply is undefined. */
export function useCommands(tree: Tree, selection: TreeSelection) {
  const { scheme, nodes, size } = tree;
  const { selected, node, select } = selection;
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
  const doubts = unchecked(tree, tree.rated);
  const rating = node && ratingOf(tree.rated, node);
  const items = selected ? gestures.itemsOf(scheme, tree.own, selected) : [];

  return {
    rating,
    items,
    pins,
    doubts,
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
    release: pins.length ? () => tree.release(pins) : undefined,
    fold: node && (() => selection.toggleFold(spanOf(node))),
    /** The gaps in view at which the selected node could divide instead. */
    gaps: selection.rows
      .map(([, last]) => last)
      .filter((gap) => node && spanOf(node)[0] <= gap && gap < spanOf(node)[1])
      .filter((gap) => !(node?.children.length === 2 && node.children[0][1] === gap)),
    splitAt: (gap: number) => selected && offer(gestures.splitAt(scheme, nodes, selected, gap)),
    move(way: gestures.Way) {
      const neighbour = selected && gestures.neighbours(nodes, selected, way, size).at(0);
      return neighbour && offer(gestures.move(scheme, nodes, selected, neighbour));
    },
    /** Run again on a node that is still unchecked, it passes on to the next least sure. */
    toDoubt: doubts.length
      ? () => {
          const isThere = visited && selected && same(visited, selected);
          const at = doubts.findIndex(({ span }) => isThere && same(span, visited));
          const { span } = doubts[(at + 1) % doubts.length];
          setVisited(span);
          select(span);
        }
      : undefined,
  };
}
