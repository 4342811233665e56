import { expect, test } from "vitest";

import { type Selection, stillSelected } from "./selection";

const from = { filter: "flagged", count: 60, ids: [1, 2, 3] };
const left = (selection: Selection, now: Partial<typeof from>) =>
  stillSelected({ selection, from }, { ...from, ...now });

test("a selection outlives a turn of the page, and not a change of the filter", () => {
  expect(left([1, 2], { ids: [51, 52] })).toEqual([1, 2]);
  expect(left("all", { ids: [51, 52] })).toBe("all");
  expect(left([1, 2], { filter: "skipped" })).toEqual([]);
});

test("what leaves the list leaves the selection", () => {
  expect(left([1, 2], { count: 0, ids: [] })).toEqual([]);
  expect(left([1, 2], { count: 59, ids: [2, 3] })).toEqual([2]);
});

test("texts that arrive later are not selected unseen", () => {
  expect(left("all", { count: 61 })).toEqual([]);
});
