import { expect, test } from "vitest";

import cases from "../../../../tests/cases/nary_merging.json";
import { withLists } from "./fixtures";
import { flatten, isList } from "./lists";

test.each(cases.lists)("$relation with Center $center, where $nary are n-ary", (one) => {
  expect(isList(withLists(one.nary), one)).toBe(one.is_list);
});

test.each(cases.merging)("$why", ({ nary, nodes, keep, merged }) => {
  expect(flatten(withLists(nary), nodes, keep)).toEqual(merged);
});
