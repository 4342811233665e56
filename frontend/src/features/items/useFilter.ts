import { useSearchParams } from "react-router";

import { STATUSES } from "../../ui/itemStatus";
import type { ItemFilter } from "./types";

export const MARKS = ["flagged", "double", "blind", "skipped"] as const;

/** The list's filter and page. They are in the address, so that Back returns to the same list. */
export function useFilter() {
  const [params, setParams] = useSearchParams();
  const filter: ItemFilter = {
    status: STATUSES.find((name) => name === params.get("status")),
    mark: MARKS.find((name) => name === params.get("mark")),
    person: Number(params.get("person")) || undefined,
    search: params.get("search") || undefined,
  };
  function set(name: keyof ItemFilter | "page", value: string) {
    const next = { ...Object.fromEntries(params), page: "", [name]: value };
    const given = Object.entries(next).filter(([, text]) => text);
    setParams(given, { replace: true });
  }
  return { filter, page: Number(params.get("page")) || 1, set };
}

export type Filtering = ReturnType<typeof useFilter>;
