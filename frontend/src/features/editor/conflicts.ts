// What a refused save means, given how the item stands on the server.
import { ApiError } from "../../api/errors";
import type { Labels, Work } from "../../api/types";
import type { Queued } from "./drafts";
import { sameLabels } from "./sameLabels";
import { allowsDrafts } from "./saverStates";

export type Verdict =
  /** The item takes no more of this work, or is not there for this person. */
  | "closed"
  | "gone"
  /** A newer revision holds other labels, or the very ones that are being sent. */
  | "conflict"
  | "rebase"
  /** The save is at fault, but a later edit or the server holds all that it did. */
  | "needless"
  /** The submission is at fault, and may still do as a draft. */
  | "draftOnly"
  /** The draft is at fault. */
  | "invalid"
  /** The save may be taken later as it is. */
  | "refused";

export interface Visit {
  /** Of the text that was opened. */
  edition: number;
  /** The revision that the queue builds on, and its labels. */
  base: number;
  held: Labels;
  queue: Queued[];
}

export const isClosed = ({ edition, lock }: Work, opened: Pick<Work, "edition">) =>
  edition !== opened.edition || (lock !== null && !allowsDrafts(lock));

export function judge({ status }: ApiError, theirs: Work | ApiError, visit: Visit): Verdict {
  const { base, held, queue } = visit;
  if (theirs instanceof ApiError)
    return theirs.status === 401 ? "refused" : theirs.status === 404 ? "gone" : "closed";
  if (isClosed(theirs, visit)) return "closed";
  if (status === 409 && theirs.revision !== base)
    return sameLabels(theirs.labels, queue[queue.length - 1].labels) ? "rebase" : "conflict";
  if (status !== 400 && status !== 409) return "refused";
  if (queue.length > 1 || sameLabels(queue[0].labels, held)) return "needless";
  return queue[0].submit ? "draftOnly" : "invalid";
}
