import { useMemo, useState } from "react";

import { cutPoints } from "./tree/cutPoints";
import type { Way } from "./tree/gestures";
import { placeOf } from "./tree/places";
import { MAX_SEGMENTS } from "./tree/segmenting";
import type { TreeSelection } from "./useSelection";
import type { Tree } from "./useTree";

export type Cutting = ReturnType<typeof useCutting>;

/** Choosing where to cut the selected segment. That ends as soon as another is selected. */
export function useCutting(tree: Tree, { selected }: TreeSelection) {
  const { segments } = tree;
  const leaf = segments && selected && selected[0] === selected[1] ? selected[0] : undefined;
  const text = leaf ? tree.leaves[leaf - 1].text : "";
  const { all, likely } = useMemo(() => cutPoints(text), [text]);
  const [chosen, setChosen] = useState<{ offset: number; leaf?: number; text: string }>();
  if (chosen && (chosen.leaf !== leaf || chosen.text !== text)) setChosen(undefined);
  const caret = chosen?.offset;
  const isFull = tree.size >= MAX_SEGMENTS;
  const isPossible = all.length > 0 && !isFull;
  const put = (offset?: number) => offset !== undefined && setChosen({ offset, leaf, text });
  const next = (points: number[], way: Way, from = caret ?? 0) =>
    way < 0 ? points.findLast((one) => one < from) : points.find((one) => one > from);

  return {
    leaf,
    /** In code points into the segment, while a place is being chosen. */
    caret,
    isFull,
    /** Starts after the first punctuation, or else in the middle. */
    start: isPossible ? () => put(likely.at(0) ?? all[(all.length - 1) >> 1]) : undefined,
    /** At an offset, or at the next place that can be cut. */
    putAt: (offset: number) => isPossible && offset > 0 && put(next(all, 1, offset - 1)),
    move: (way: Way) => put(next(all, way)),
    /** To the next punctuation or, if there is none, five characters on. */
    jump(way: Way) {
      const at = Math.min(Math.max(all.indexOf(caret ?? 0) + 5 * way, 0), all.length - 1);
      put(next(likely, way) ?? all[at]);
    },
    stop: () => setChosen(undefined),
    finish() {
      if (!leaf || caret === undefined) return;
      const [start] = placeOf(tree.leaves, [leaf, leaf]);
      tree.cut(start + caret);
    },
  };
}
