import type { Schemas } from "../../api/types";

/** The names that a person has added or spared. */
export type Wishes = Required<Schemas["WishesRequest"]>;
export type Tally = Schemas["Tally"];

export const NO_WISHES: Wishes = { add: [], spare: [], keep_officials: false };

/** A name is in one list at most: the one that it was last put in. */
export function withList(wishes: Wishes, list: "add" | "spare", names: string[]): Wishes {
  const other = list === "add" ? "spare" : "add";
  const rest = wishes[other].filter((name) => !names.includes(name));
  return { ...wishes, [list]: [...new Set(names)], [other]: rest };
}
