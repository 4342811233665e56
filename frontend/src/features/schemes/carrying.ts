// Carries a draft onto a scheme that someone else has changed since the draft began.
import { allLabels, labelNamed } from "../../api/layers";
import type { Scheme, SchemeLabel, Schemas } from "../../api/types";
import { changed, type Draft, removedFrom, type Row, rowOf } from "./edits";

type Earlier = Schemas["EarlierScheme"];
type Fields = Record<string, unknown>;

const hasFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const same = (one: unknown, other: unknown): boolean =>
  hasFields(one) && hasFields(other)
    ? Object.keys({ ...one, ...other }).every((key) => same(one[key], other[key]))
    : JSON.stringify(one) === JSON.stringify(other);

/** Field by field, whichever side has changed it. Where both have, it is `ours`. */
function joined<T>(was: T, ours: T, theirs: T): T {
  if (hasFields(was) && hasFields(ours) && hasFields(theirs)) {
    const fields = Object.keys(ours).map((key) => [key, joined(was[key], ours[key], theirs[key])]);
    return Object.fromEntries(fields) as T;
  }
  return same(was, ours) ? theirs : ours;
}

/** For a draft that is older than any scheme that was kept: it takes the renamings before that. */
function renamed(draft: Draft, { former = {} }: Scheme): Draft {
  const rows = new Map<string, Row>();
  const idOf = (id: string) => new Map(Object.entries(former)).get(id) ?? id;
  for (const { id, label, ...rest } of draft.rows) {
    const name = label.name === id ? idOf(id) : label.name;
    if (id === idOf(id) || !rows.has(idOf(id)))
      rows.set(idOf(id), { ...rest, id: idOf(id), label: changed(label, { name }) });
  }
  return {
    ...draft,
    rows: [...rows.values()],
    merges: Object.fromEntries(Object.entries(draft.merges).map((pair) => pair.map(idOf))),
    default: idOf(draft.default),
    default_list: draft.default_list && idOf(draft.default_list),
  };
}

/** `overruled` are the labels that both have edited, and `dropped` those whose edits are void. */
export function carried(stale: Draft, earlier: Earlier, saved: Schemas["ProjectScheme"]) {
  const began = earlier.scheme;
  const ours = earlier.is_exact ? stale : renamed(stale, began);
  const [names, merged] = [earlier.names, earlier.merged].map(
    (all) => new Map(Object.entries(all)),
  );
  const toRow = (label: SchemeLabel) => rowOf(saved, label);
  const added = allLabels(saved).filter(({ name }) => ![...names.values()].includes(name));
  const [overruled, dropped] = [new Set<string>(), new Set<string>()];

  const ids = new Map(merged); // by a row's id in the stale draft, its id now
  const rows = ours.rows.flatMap(({ id, label, ...rest }): Row[] => {
    const was = labelNamed(began, id);
    const now = was
      ? labelNamed(saved, names.get(id))
      : added.find((one) => one.name === label.name);
    if (was && !now) {
      if (!same(was, label)) dropped.add(id);
      return [];
    }
    const row = {
      ...rest,
      id: now?.name ?? `+${id}`,
      label: was && now ? both(was, label, now) : label,
    };
    if (now && !same(row.label, was ? both(was, now, label) : now)) overruled.add(row.label.name);
    ids.set(id, row.id);
    return [row];
  });
  rows.push(...added.map(toRow).filter(({ id }) => !rows.some((row) => row.id === id)));
  const idOf = (id: string | null) => rows.find((row) => row.id === ids.get(id ?? ""))?.id;

  const merges: Draft["merges"] = {};
  for (const { name } of removedFrom(began, ours)) {
    const [now, into] = [labelNamed(saved, names.get(name)), idOf(ours.merges[name])];
    const wasMerged = ours.rows.some(({ id }) => id === ours.merges[name]);
    if (now && into) merges[now.name] = into;
    else if (now && (wasMerged || !rows.length)) {
      rows.push(toRow(now));
      dropped.add(name);
    }
  }

  const places = ours.rows.map((row) => placeIn(began, row));
  const isReordered = places.some((place, at) => at > 0 && place < places[at - 1]);
  const classIn = ({ categories }: Pick<Scheme, "categories">, name: string) =>
    categories.find((one) => one.name === name);
  const classes = new Set([...saved.categories, ...ours.categories].map(({ name }) => name));
  const draft: Draft = {
    base: saved.digest,
    name: joined(began.name, ours.name, saved.name),
    categories: [...classes].flatMap((name) => {
      const [was, mine, now] = [began, ours, saved].map((one) => classIn(one, name));
      return joined(was, mine, now) ?? mine ?? now ?? [];
    }),
    rows: isReordered
      ? rows
      : rows.toSorted((one, other) => placeIn(saved, one) - placeIn(saved, other)),
    merges,
    default: (ours.default !== began.default && idOf(ours.default)) || saved.default,
    default_list:
      (ours.default_list !== began.default_list && idOf(ours.default_list)) || saved.default_list,
  };
  return { draft, overruled: [...overruled], dropped: [...dropped] };
}

/** A new row comes last. */
const placeIn = (scheme: Scheme, { id }: Row) =>
  [...allLabels(scheme).map(({ name }) => name), id].indexOf(id);
const both = (was: SchemeLabel, ours: SchemeLabel, theirs: SchemeLabel) =>
  changed(joined(was, ours, theirs), {});
