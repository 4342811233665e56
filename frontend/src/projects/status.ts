import type { ItemStatus } from "../api/types";

export const STATUS_COLORS: Record<ItemStatus, string> = {
  finished: "jade",
  started: "orange",
  predicted: "indigo",
  new: "gray",
};
export const STATUSES = ["new", "predicted", "started", "finished"] as const;

export const total = (counts: Record<ItemStatus, number>) =>
  STATUSES.reduce((sum, status) => sum + counts[status], 0);
