import { useState } from "react";

import { ratingOf, unchecked } from "./tree/doubts";
import { ALL } from "./tree/edits";
import * as gestures from "./tree/gestures";
import type { Draft } from "./tree/pins";
import { parentOf, same, spanOf } from "./tree/spans";
import type { Relation, Span } from "./types";
import { useRelations } from "./useRelations";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

export type Commands = ReturnType<typeof useCommands>;

/** What keys and buttons can do with the selection. A command that does not apply is undefined. */
export function useCommands(tree: Tree, selection: TreeSelection) {
  const { nodes, size } = tree;
  const { selected, node, select } = selection;
  const { relations } = useRelations();
  const [visited, setVisited] = useState<Span>();

  const offer = (gesture: Draft | undefined, thenSelect = selected) =>
    gesture &&
    (() => {
      tree.apply(gesture);
      select(thenSelect);
    });
  const relate = (relation: Relation) =>
    selected && offer(gestures.relate(nodes, selected, relation));
  const center = (to: number) => selected && offer(gestures.center(nodes, selected, to));
  const parent = selected && parentOf(nodes, selected);
  const pins = tree.pins.filter((pin) => selected && same(pin.span, selected));
  const doubts = unchecked(tree, tree.rated);

  return {
    pins,
    doubts,
    relate,
    center,
    best: ((node && ratingOf(tree.rated, node)?.ranking) ?? []).flatMap((ranked) =>
      relations
        .filter(({ name }) => name === ranked.relation)
        .map((relation) => ({ ...ranked, run: relate(relation) })),
    ),
    group: selected && offer(gestures.group(nodes, selected)),
    dissolve: selected && offer(gestures.dissolve(nodes, selected, size), parent && spanOf(parent)),
    flip: selected && offer(gestures.flip(nodes, selected)),
    both: center(ALL),
    confirm: selected && offer(gestures.confirm(nodes, selected)),
    release: pins.length ? () => tree.release(pins) : undefined,
    fold: node && (() => selection.toggleFold(spanOf(node))),
    /** The gaps in view at which the selected node could divide instead. */
    gaps: selection.rows
      .map(([, last]) => last)
      .filter((gap) => node && spanOf(node)[0] <= gap && gap < spanOf(node)[1])
      .filter((gap) => !(node?.children.length === 2 && node.children[0][1] === gap)),
    splitAt: (gap: number) => selected && offer(gestures.splitAt(nodes, selected, gap)),
    move(way: gestures.Way) {
      const neighbour = selected && gestures.neighbours(nodes, selected, way, size).at(0);
      return neighbour && offer(gestures.move(nodes, selected, neighbour));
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
