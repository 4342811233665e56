// A scheme while it is being edited. A row remembers which saved label it began as.
import { allLabels, type Layer, layerOf } from "../../api/layers";
import type { Scheme, SchemeLabel } from "../../api/types";

export interface Row {
  /** A saved label's name, or else an id that no label has. */
  id: string;
  label: SchemeLabel;
  /** Absent for a relation or a pattern. */
  layer?: Exclude<Layer, "labels">;
}

export function rowOf(scheme: Scheme, label: SchemeLabel): Row {
  const layer = layerOf(scheme, label.name);
  return { id: label.name, label, ...(layer !== "labels" && { layer }) };
}

export interface Draft {
  /** The digest of the scheme that it began as. */
  base: string;
  name: string;
  categories: Scheme["categories"];
  rows: Row[];
  /** By a removed label's name, the row that takes its uses. Without one, it is retired. */
  merges: Record<string, string>;
  /** Rows' ids. */
  default: string;
  default_list: string | null;
}

export const ALL = 3;
const GREY = "#47565a";
const NOTHING = { en: "", zh: "" };

/** A label of `scheme` that is named like a saved one is taken to be that one. */
export const draftOf = (scheme: Scheme, base: string): Draft => ({
  base,
  name: scheme.name,
  categories: scheme.categories,
  rows: allLabels(scheme).map((label) => rowOf(scheme, label)),
  merges: {},
  default: scheme.default,
  default_list: scheme.default_list,
});

export const blankLabel = (isRelation: boolean): SchemeLabel => ({
  name: "",
  names: NOTHING,
  definitions: NOTHING,
  examples: NOTHING,
  category: null,
  colour: GREY,
  key: null,
  centers: isRelation ? [1, 2] : [],
  center: isRelation ? 1 : null,
  is_nary: false,
  in_abstract: false,
  form: null,
});

/** The rest follows: a wording that was only the name, the usual nucleus, and being a list. */
export function changed(label: SchemeLabel, changes: Partial<SchemeLabel>): SchemeLabel {
  const next = { ...label, ...changes };
  const follow = (shown: string) => (shown === label.name && changes.name ? changes.name : shown);
  return {
    ...next,
    names: changes.names ?? { en: follow(label.names.en), zh: follow(label.names.zh) },
    center: next.centers.find((one) => one === next.center) ?? next.centers.at(0) ?? null,
    is_nary: next.is_nary && next.centers.includes(ALL),
  };
}

/** Past its neighbour of the same layer. */
export function moved(rows: Row[], id: string, by: number): Row[] {
  const at = rows.findIndex((row) => row.id === id);
  const alike = rows.filter(({ layer }) => layer === rows[at].layer);
  const to = rows.indexOf(alike[alike.indexOf(rows[at]) + by]);
  return to < 0 ? rows : rows.toSpliced(at, 1).toSpliced(to, 0, rows[at]);
}

/** Removes a row. Its uses, and those merged into it, go to another, or with "" to the default. */
export function merged({ rows, merges }: Draft, id: string, into: string) {
  const earlier = Object.entries(merges).map(([name, to]) => [name, to === id ? into : to]);
  return {
    rows: rows.filter((row) => row.id !== id),
    merges: Object.fromEntries([...earlier, [id, into]]) as Draft["merges"],
  };
}

/** By a name in either language, or by the class. A label that is being added always shows. */
export function matching(rows: Row[], filter: string): Row[] {
  const sought = filter.trim().toLowerCase();
  return rows.filter(
    ({ label: { name, names, category } }) =>
      !name ||
      [name, names.en, names.zh, category].some((one) => one?.toLowerCase().includes(sought)),
  );
}

export const removedFrom = (saved: Scheme, { rows }: Draft) =>
  allLabels(saved).filter(({ name }) => !rows.some(({ id }) => id === name));

export const categoryOf = (draft: Draft, name: string, colour: string) =>
  draft.categories.find((one) => one.name === name) ?? { name, names: NOTHING, colour };

/** The whole new scheme, and where each saved label's uses go. */
export function toRequest(saved: Scheme, draft: Draft) {
  const nameOf = (id: string | null) => draft.rows.find((row) => row.id === id)?.label.name.trim();
  const labels = draft.rows.map(({ label }) => ({
    ...label,
    name: label.name.trim(),
    category: label.category?.trim() || null,
  }));
  const used = labels.flatMap(({ category }) => category ?? []);
  const inOrder = new Set([...draft.categories.map(({ name }) => name), ...used]);
  const categories = [...inOrder].flatMap((name) => {
    const member = labels.find(({ category }) => category === name);
    return member ? categoryOf(draft, name, member.colour) : [];
  });
  const moves = allLabels(saved).flatMap(({ name }) => {
    const to = nameOf(name) ?? nameOf(draft.merges[name]);
    return to === undefined || to === name ? [] : [[name, to]];
  });
  const of = (layer: Row["layer"]) => labels.filter((_, at) => draft.rows[at].layer === layer);
  const some = (layer: Row["layer"]) => (of(layer).length ? of(layer) : undefined);
  const lists = { labels: of(undefined), roles: some("roles"), events: some("events") };
  const defaults = { default: nameOf(draft.default), default_list: nameOf(draft.default_list) };
  return {
    base: draft.base,
    scheme: { name: draft.name, categories, ...lists, ...defaults },
    moves: Object.fromEntries(moves) as Record<string, string>,
  };
}
