import { useEffect, useState } from "react";

import type { Work } from "../../api/types";
import { isReview } from "./openItem";

/** Where a tab keeps one fact about a person's place in an item. */
export const keptAt = (work: Work, name: string) =>
  `wenmai.place.${work.id}.${work.edition}${isReview(work) ? ".review" : ""}.${name}`;

export const recall = <T>(key: string): T | undefined =>
  JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;

export function keep(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(value ?? null));
  } catch {
    // A full storage costs only the place after a reload.
  }
}

/** State that outlives a reload, and a look at another page. */
export function useKept<T>(work: Work, name: string, initial: T) {
  const key = keptAt(work, name);
  const [value, setValue] = useState(() => recall<T>(key) ?? initial);
  useEffect(() => keep(key, value), [key, value]);
  return [value, setValue] as const;
}
