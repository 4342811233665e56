import type { Work } from "../../api/types";

export type Status =
  "saved" | "checking" | "saving" | "offline" | "conflict" | "refused" | "closed";

export type Move =
  | "edit"
  | "stored"
  | "emptied"
  | "doubt"
  | "current"
  | "unanswered"
  | "stale"
  | "refusal"
  | "retry"
  | "yield"
  | "close";

/** Where each move leads from each state. docs/saving.md explains them. */
export const MOVES: Record<Status, Partial<Record<Move, Status>>> = {
  saved: { edit: "saving", doubt: "checking", current: "saved", close: "closed" },
  checking: { edit: "saving", doubt: "checking", current: "saved", close: "closed" },
  saving: {
    edit: "saving",
    stored: "saving",
    emptied: "saved",
    doubt: "checking",
    unanswered: "offline",
    stale: "conflict",
    refusal: "refused",
    close: "closed",
  },
  offline: {
    edit: "offline",
    stored: "saving",
    retry: "saving",
    unanswered: "offline",
    stale: "conflict",
    refusal: "refused",
    close: "closed",
  },
  conflict: { edit: "conflict", retry: "saving", yield: "checking", close: "closed" },
  refused: { edit: "saving", retry: "saving", close: "closed" },
  closed: { edit: "saving", current: "saved", close: "closed" },
};

/** Whether the saver is sending by itself. */
export const isSending = (status: Status) => status === "saving" || status === "offline";

/** Whether a lock lets someone who has begun keep a draft, though they cannot submit it. */
export const allowsDrafts = (lock: Work["lock"]) => lock === "taken" || lock === "unassigned";
