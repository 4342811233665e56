import type { Span } from "../types";
import { type Branch, find, holds, pieces, same } from "./spans";

/** The rows of the page: each a paragraph, or a folded node. A fold opens to show the selection. */
export function rowsOf(branches: Branch[], folds: Span[], size: number, selected?: Span): Span[] {
  const cuts = (fold: Span) =>
    selected && !holds(selected, fold) && fold[0] <= selected[1] && selected[0] <= fold[1];
  const shut = folds.flatMap((fold) => (cuts(fold) ? [] : (find(branches, fold) ?? [])));
  return pieces(shut, [1, size]);
}

export const toggled = (folds: Span[], span: Span): Span[] =>
  folds.some((fold) => same(fold, span))
    ? folds.filter((fold) => !same(fold, span))
    : [...folds, span];
