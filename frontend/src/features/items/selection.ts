import type { ItemFilter, Target } from "./types";

/** Some items by id or, with `isAll`, all that the filter matches but those. */
export interface Selection {
  isAll: boolean;
  ids: number[];
}

export const NONE: Selection = { isAll: false, ids: [] };
export const ALL: Selection = { isAll: true, ids: [] };

/** A list as it stands: its filter, how many that matches, and the ids on this page. */
export interface Listing {
  filter: string;
  count: number;
  ids: number[];
}

export interface Picked {
  selection: Selection;
  from: Listing;
}

export const isTicked = ({ isAll, ids }: Selection, id: number) => ids.includes(id) !== isAll;

export function ticking({ isAll, ids }: Selection, these: number[], isOn: boolean): Selection {
  const rest = ids.filter((id) => !these.includes(id));
  return { isAll, ids: isOn === isAll ? rest : [...rest, ...these] };
}

export const sizeOf = ({ isAll, ids }: Selection, matching: number) =>
  isAll ? matching - ids.length : ids.length;

export const targetOf = ({ isAll, ids }: Selection, filter: ItemFilter): Target =>
  isAll ? { filter: { ...filter, without: ids } } : { filter, items: ids };

/**
 * What is left of a selection. It ends with its filter, and an item that leaves the list leaves it.
 * Ticks on other pages cannot be checked, so they last only while the list keeps its length.
 */
export function stillSelected(picked: Picked | undefined, now: Listing): Selection {
  if (!picked || picked.from.filter !== now.filter || now.count === 0) return NONE;
  const { selection, from } = picked;
  if (from.count === now.count) return selection;
  if (selection.isAll) return NONE;
  return { isAll: false, ids: selection.ids.filter((id) => now.ids.includes(id)) };
}
