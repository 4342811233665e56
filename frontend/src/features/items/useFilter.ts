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

type Changes = Partial<Record<keyof ItemFilter | "page", string>>;

/** The list's filter and page. They are in the address, so that Back returns to the same list. */
export function useFilter() {
  const [params, setParams] = useSearchParams();
  const key = params.get("key") || undefined;
  const filter: ItemFilter = {
    status: STATUSES.find((name) => name === params.get("status")),
    mark: MARKS.find((name) => name === params.get("mark")),
    part: PARTS.find((name) => name === params.get("part")),
    person: Number(params.get("person")) || undefined,
    batch: Number(params.get("batch")) || undefined,
    search: params.get("search") || undefined,
    key,
    value: (key && params.get("value")) || undefined,
    withdrawn: params.has("withdrawn") || undefined,
  };
  function set(changes: Changes) {
    const next = { ...Object.fromEntries(params), page: "", ...changes };
    const given = Object.entries(next).filter(([, text]) => text);
    setParams(given, { replace: true });
  }
  return { filter, page: Number(params.get("page")) || 1, set };
}

export type Filtering = ReturnType<typeof useFilter>;
