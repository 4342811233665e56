import type { Span } from "../types";
import { blocksOf, type Leaf, type Level } from "./leaves";
import { type Branch, find, holds, pieces, spanOf } from "./spans";

/** The rows of the page: each a leaf, or a folded node. A fold opens to show the selection. */
export function rowsOf(branches: Branch[], folds: Span[], range: Span, selected?: Span): Span[] {
  const cuts = (fold: Span) =>
    selected && !holds(selected, fold) && fold[0] <= selected[1] && selected[0] <= fold[1];
  const shut = folds.flatMap((fold) => (cuts(fold) ? [] : (find(branches, fold) ?? [])));
  return pieces(shut, range);
}

/** The widest nodes that lie within one sentence, or within one paragraph. */
export function foldsAt(branches: Branch[], leaves: Leaf[], level: Level): Span[] {
  const ends = blocksOf(leaves, level).flatMap(([first, last]) =>
    Array<number>(last - first + 1).fill(last),
  );
  const within = branches.filter((branch) => spanOf(branch)[1] <= ends[spanOf(branch)[0] - 1]);
  return pieces(within, [1, leaves.length]).filter(([first, last]) => first < last);
}

/** The levels that are worth folding to: each has fewer rows than the one before, and several. */
export function levelsOf(leaves: Leaf[]): Level[] {
  const [sentences, paragraphs] = (["sentence", "paragraph"] as const).map(
    (level) => blocksOf(leaves, level).length,
  );
  return [
    ...(paragraphs < sentences && sentences < leaves.length ? ["sentence" as const] : []),
    ...(1 < paragraphs && paragraphs < leaves.length ? ["paragraph" as const] : []),
  ];
}
