import type { Labels } from "../../api/types";

const sorted = (_: string, value: unknown) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
    : value;

/** The order of keys does not count, since the database does not keep it. */
export const sameLabels = (one: Labels | null, other: Labels | null) =>
  one === other || JSON.stringify(one, sorted) === JSON.stringify(other, sorted);
