import { useSearchParams } from "react-router";

import { STATUSES } from "../../ui/itemStatus";
import type { ItemFilter } from "./types";

export const MARKS = [
  "flagged",
  "double",
  "blind",
  "skipped",
  "protected",
  "returned",
  "proposed",
] as const;
export const PARTS = ["train", "dev", "test", "none"] as const;

const SORTS = ["size", "-size", "confidence", "-confidence"] as const;
export const MAX_SIZE = 100_000;

export type Sort = (typeof SORTS)[number];
type Changes = Partial<Record<keyof ItemFilter | "page" | "sort", string>>;

/** The list's filter, order and page. They are in the address, so that Back returns to the same list. */
export function useFilter() {
  const [params, setParams] = useSearchParams();
  const key = params.get("key") || undefined;
  function limit(name: string, max: number) {
    const value = parseFloat(params.get(name) ?? "");
    return value >= 0 && value <= max ? value : undefined;
  }
  const filter: ItemFilter = {
    status: STATUSES.find((name) => name === params.get("status")),
    mark: MARKS.find((name) => name === params.get("mark")),
    part: PARTS.find((name) => name === params.get("part")),
    person: Number(params.get("person")) || undefined,
    batch: Number(params.get("batch")) || undefined,
    search: params.get("search") || undefined,
    min_size: limit("min_size", MAX_SIZE),
    max_size: limit("max_size", MAX_SIZE),
    min_confidence: limit("min_confidence", 1),
    max_confidence: limit("max_confidence", 1),
    key,
    value: (key && params.get("value")) || undefined,
    withdrawn: params.has("withdrawn") || undefined,
  };
  function set(changes: Changes) {
    const next = { ...Object.fromEntries(params), page: "", ...changes };
    const given = Object.entries(next).filter(([, text]) => text);
    setParams(given, { replace: true });
  }
  const sort = SORTS.find((name) => name === params.get("sort"));
  return { filter, sort, page: Number(params.get("page")) || 1, set };
}

export type Filtering = ReturnType<typeof useFilter>;
