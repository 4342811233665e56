import { expect, test } from "vitest";

import type { Scheme } from "../../api/types";
import {
  blankLabel,
  changed,
  draftOf,
  matching,
  merged,
  moved,
  removedFrom,
  toRequest,
} from "./edits";

const label = (name: string, category: string | null = null) => ({
  ...blankLabel(true),
  ...{ name, category, names: { en: name, zh: "因果" } },
});
const SAVED: Scheme = {
  name: "own",
  categories: [{ name: "causal", names: { en: "Causal", zh: "因果类" }, colour: "#112233" }],
  labels: [label("cause", "causal"), label("result"), label("list")],
  default: "cause",
  default_list: null,
};

test("an untouched draft asks for the scheme as it is", () => {
  const { scheme, moves } = toRequest(SAVED, draftOf(SAVED, "d"));
  expect([scheme, moves]).toEqual([{ ...SAVED, default_list: undefined }, {}]);
});

test("uses follow a chain of merges", () => {
  const start = draftOf(SAVED, "d");
  const first = { ...start, ...merged(start, "list", "result") };
  const second = { ...first, ...merged(first, "result", "cause") };
  expect(toRequest(SAVED, second).moves).toEqual({ list: "cause", result: "cause" });
});

test.each([
  [" RES", ["result"]],
  ["causal", ["cause"]],
  ["因果", ["cause", "result", "list"]],
])("the filter %s", (filter, found) => {
  expect(matching(draftOf(SAVED, "d").rows, filter).map(({ id }) => id)).toEqual(found);
});

test("a merge follows its target through a renaming, and a removed label is retired", () => {
  const start = draftOf(SAVED, "d");
  const rows = [{ id: "cause", label: changed(start.rows[0].label, { name: " reason " }) }];
  const draft = { ...start, rows, merges: { result: "cause", list: "gone" } };
  expect(removedFrom(SAVED, draft).map(({ name }) => name)).toEqual(["result", "list"]);
  const { scheme, moves } = toRequest(SAVED, draft);
  expect(moves).toEqual({ cause: "reason", result: "reason" });
  expect(scheme.default).toBe("reason");
});

test("a class comes with its first relation and goes with its last", () => {
  const draft = { ...draftOf(SAVED, "d"), rows: [{ id: "list", label: label("list", "joint") }] };
  expect(toRequest(SAVED, draft).scheme.categories.map(({ name }) => name)).toEqual(["joint"]);
});

test("a wording that was only the name follows it, and the rules stay consistent", () => {
  expect(changed(label("cause"), { name: "why" }).names).toEqual({ en: "why", zh: "因果" });
  const list = changed(label("list"), { centers: [3], is_nary: true });
  expect([list.center, list.is_nary]).toEqual([3, true]);
  expect(changed(list, { centers: [2] })).toMatchObject({ center: 2, is_nary: false });
});

test("a row moves no further than the ends", () => {
  const ids = (id: string, by: number) =>
    moved(draftOf(SAVED, "d").rows, id, by).map((row) => row.id);
  expect(ids("cause", -1)).toEqual(["cause", "result", "list"]);
  expect(ids("cause", 1)).toEqual(["result", "cause", "list"]);
  expect(ids("list", 1)).toEqual(["cause", "result", "list"]);
});
