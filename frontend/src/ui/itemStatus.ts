import type { ItemStatus } from "../api/types";

export const STATUS_COLORS: Record<ItemStatus, string> = {
  finished: "jade",
  disputed: "red",
  started: "orange",
  predicted: "indigo",
  new: "gray",
};
export const STATUSES = ["new", "predicted", "started", "disputed", "finished"] as const;

export const total = (counts: Record<ItemStatus, number>) =>
  STATUSES.reduce((sum, status) => sum + counts[status], 0);
