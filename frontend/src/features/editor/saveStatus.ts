import type { Work } from "../../api/types";
import type { SaverState } from "./saver";

/** How a person's work on an item stands. */
export function describe(state: SaverState, work: Work) {
  if (state.status !== "saved") return state.status;
  if (state.revision === 0) return work.imported ? "imported" : "untouched";
  if (state.submittedRevision === null) return "saved";
  return state.submittedRevision === state.revision ? "submitted" : "changed";
}

export const awaitsPrediction = (work: Work) =>
  !(work.prediction || work.imported || work.is_blind || work.lock || work.basis !== null);
