/** What decided the model's choice in a unit. */

import { choices, same } from "./edits";
import type { Row } from "./rows";
import type { Candidate, Offsets, Unit } from "./types";

const RIVALS_SHOWN = 2;
const MIN_RIVAL = 0.05;

export interface Reason extends Candidate {
  isChosen: boolean;
  /** The nearest span that regression moved here, if this would be no candidate without that. */
  movedFrom?: Offsets;
}

function movedFrom({ span, moved_from, by_regression }: Candidate): Offsets | undefined {
  const distance = ([start, end]: Offsets) => Math.abs(start - span[0]) + Math.abs(end - span[1]);
  return by_regression ? moved_from.toSorted((a, b) => distance(a) - distance(b))[0] : undefined;
}

/** The model's heads in a stretch of a sentence, and then the rivals that had a chance. */
export function reasons(row: Row, bounds: Pick<Unit, "start" | "end">): Reason[] {
  const rated = choices(row, bounds).map((candidate) => ({
    ...candidate,
    isChosen: row.predicted?.some(({ head }) => same(head, candidate.span)) ?? false,
    movedFrom: movedFrom(candidate),
  }));
  const rivals = rated.filter(({ isChosen, confidence }) => !isChosen && confidence >= MIN_RIVAL);
  return [...rated.filter(({ isChosen }) => isChosen), ...rivals.slice(0, RIVALS_SHOWN)];
}
