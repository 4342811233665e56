import { expect, test } from "vitest";

import { ALL, isTicked, NONE, type Selection } from "./selection";
import { sizeOf, stillSelected, targetOf, ticking } from "./selection";

const from = { filter: "flagged", count: 60, ids: [1, 2, 3] };
const two = ticking(NONE, [1, 2], true);
const left = (selection: Selection, now: Partial<typeof from>) =>
  stillSelected({ selection, from }, { ...from, ...now });

test("a selection outlives a turn of the page, and not a change of the filter", () => {
  expect(left(two, { ids: [51, 52] })).toEqual(two);
  expect(left(ALL, { ids: [51, 52] })).toBe(ALL);
  expect(left(two, { filter: "skipped" })).toBe(NONE);
});

test("what leaves the list leaves the selection", () => {
  expect(left(two, { count: 0, ids: [] })).toBe(NONE);
  expect(left(two, { count: 59, ids: [2, 3] }).ids).toEqual([2]);
});

test("texts that arrive later are not selected unseen", () => {
  expect(left(ALL, { count: 61 })).toBe(NONE);
});

test("all, with one unticked, is all but that one, on every page", () => {
  const most = ticking(ALL, [2], false);
  expect([1, 2, 51].map((id) => isTicked(most, id))).toEqual([true, false, true]);
  expect(sizeOf(most, 60)).toBe(59);
  expect(targetOf(most, { mark: "flagged" })).toEqual({
    filter: { mark: "flagged", without: [2] },
  });
  expect(ticking(most, [2], true)).toEqual(ALL);
});
