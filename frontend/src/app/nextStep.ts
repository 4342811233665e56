import type { Project, Schemas } from "../api/types";
import { total } from "../ui/itemStatus";

export type Step = "returned" | "review" | "held" | "free" | "flagged" | "release" | "nothing";

/** What needs this person most. Work that a colleague waits for comes before new work. */
export function nextStep(
  { counts, is_admin }: Pick<Project, "counts" | "is_admin">,
  toDo: Schemas["ToDo"],
): Step {
  if (toDo.returned) return "returned";
  if (toDo.disputed + toDo.proposed) return "review";
  if (toDo.held) return "held";
  if (toDo.has_more) return "free";
  if (toDo.flagged) return "flagged";
  return is_admin && counts.finished === total(counts) ? "release" : "nothing";
}
