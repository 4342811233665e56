/** An import that is being prepared. It is a draft, so it outlives a reload. */

import type { ReadOptions } from "../../api/types";
import type { Passage } from "../../ui/passages";
import { NO_WISHES, type Wishes } from "../../ui/pseudonyms/wishes";
import type { Cutting } from "./choice";
import type { ImportRequest } from "./types";

export interface Reading {
  options: ReadOptions;
  files: Record<string, ReadOptions>;
  keep_unfound: boolean;
}

export interface Prepared {
  upload: number;
  isPasted: boolean;
  reading: Reading;
  /** Which files' documents are in view, as the preview's request names them. */
  window: { file: number; skip: number };
  /** The file in view, and its place in the list. */
  shown?: { name: string; at: number };
  /** Both are absent until a person changes them. By default, names are replaced. */
  keepsNames?: boolean;
  wishes?: Wishes;
  labels: "none" | "gold" | "predictions";
  protect: boolean;
  source: string;
  /** By the key of their sheet. */
  choices: Record<string, (Cutting & { chosen: Passage[] }) | undefined>;
}

export interface PreparedProps {
  prepared: Prepared;
  change: (changes: Partial<Prepared>) => void;
}

export const FIRST_WINDOW = { file: 0, skip: 0 };

export const prepare = (upload: number, isPasted: boolean): Prepared => ({
  upload,
  isPasted,
  reading: { options: {}, files: {}, keep_unfound: false },
  window: FIRST_WINDOW,
  labels: "none",
  protect: true,
  source: "",
  choices: {},
});

export const wishesOf = ({ keepsNames, wishes = NO_WISHES }: Prepared) =>
  keepsNames ? null : wishes;

export function toRequest(prepared: Prepared): ImportRequest {
  const { reading, labels, protect, source, choices } = prepared;
  const chosen = Object.entries(choices).flatMap(([key, one]) =>
    one ? [[key, one.chosen] as const] : [],
  );
  return {
    ...reading,
    pseudonyms: wishesOf(prepared),
    gold: labels === "gold",
    protect: labels === "gold" && protect,
    predictions: labels === "predictions" ? source.trim() : undefined,
    choices: Object.fromEntries(chosen),
  };
}
