import type { MetadataChanges } from "./types";

/** A field of an item's metadata in a form. */
export interface Row {
  key: string;
  value: string;
}

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

export const rowsOf = (metadata: Record<string, unknown>): Row[] =>
  Object.entries(metadata).map(([key, value]) => ({ key, value: asText(value) }));

/** Only what differs, so that an untouched number stays one, and a colleague's edit stands. */
export function changesBetween(before: Row[], after: Row[]): MetadataChanges {
  const filled = after.filter(({ key }) => key);
  const removed = before.filter((old) => old.key && !filled.some(({ key }) => key === old.key));
  const changed = filled.filter(
    ({ key, value }) => !before.some((old) => old.key === key && old.value === value),
  );
  return Object.fromEntries([
    ...removed.map(({ key }) => [key, null]),
    ...changed.map(({ key, value }) => [key, value]),
  ]);
}

/** A value without a field's name, or a name that an earlier row has. */
export const isFaulty = (rows: Row[], at: number) =>
  rows[at].key ? rows.findIndex(({ key }) => key === rows[at].key) < at : rows[at].value !== "";
