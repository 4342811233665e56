/** Some items by id, or all that the filter matches. */
export type Selection = number[] | "all";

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

/**
 * What is left of a selection. It ends with its filter, and an item that leaves the list leaves it.
 * Ticks on other pages cannot be checked, so they last only while the list keeps its length.
 */
export function stillSelected(picked: Picked | undefined, now: Listing): Selection {
  if (!picked || picked.from.filter !== now.filter || now.count === 0) return [];
  const { selection, from } = picked;
  if (from.count === now.count) return selection;
  return selection === "all" ? [] : selection.filter((id) => now.ids.includes(id));
}
