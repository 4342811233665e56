import type { Work } from "../../api/types";
import { sameLabels } from "./sameLabels";
import type { SaverState } from "./saver";

/** Whether the labels differ from those that count as finished. */
export const isChanged = ({ labels, work, submittedLabels }: SaverState) =>
  submittedLabels !== null && !sameLabels(labels ?? work.labels, submittedLabels);

/** How a person's work on an item stands. */
export function describe(state: SaverState, work: Work) {
  if (state.status !== "saved") return state.status;
  if (state.revision === 0) return work.imported ? "imported" : "untouched";
  if (state.submittedRevision === null) return "saved";
  return state.submittedRevision !== state.revision && isChanged(state) ? "changed" : "submitted";
}

/** It has none, though this person would be shown one. */
export const lacksPrediction = (work: Work) =>
  work.size > 0 &&
  !(work.prediction || work.imported || work.is_blind || work.lock || work.basis !== null);

export const awaitsPrediction = (work: Work) => work.has_model && lacksPrediction(work);
