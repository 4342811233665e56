import { expect, test } from "vitest";

import type { Scheme, SchemeLabel } from "../../api/types";
import { carried } from "./carrying";
import { blankLabel, changed, type Draft, draftOf, moved, toRequest } from "./edits";

const label = (name: string, fields: Partial<SchemeLabel> = {}) => ({
  ...blankLabel(true),
  ...{ name, names: { en: name, zh: name }, ...fields },
});
const scheme = (...labels: SchemeLabel[]): Scheme => ({
  ...{ name: "own", categories: [], labels },
  ...{ default: labels[0].name, default_list: null },
});
const BEGAN = scheme(label("cause"), label("result"), label("list"));
const START = draftOf(BEGAN, "old");
const SAME = { cause: "cause", result: "result", list: "list" };

const edited = (id: string, changes: Partial<SchemeLabel>): Draft => ({
  ...START,
  rows: START.rows.map((row) => (row.id === id ? { id, label: changed(row.label, changes) } : row)),
});

function carry(draft: Draft, now: Scheme, names: Record<string, string>, merged = {}) {
  const saved = { ...now, digest: "new", reserved_keys: "" };
  const outcome = carried(draft, { scheme: BEGAN, is_exact: true, names, merged }, saved);
  const { base, scheme, moves } = toRequest(saved, outcome.draft);
  return { ...outcome, base, moves, labels: scheme.labels, default: scheme.default };
}

test("an edit follows a colleague's renaming, and their new label stays", () => {
  const now = scheme(label("reason", { key: "r" }), label("result"), label("aside"), label("list"));
  const draft = edited("cause", { colour: "#112233" });
  expect(carry(draft, now, { ...SAME, cause: "reason" })).toMatchObject({
    labels: now.labels.with(0, label("reason", { key: "r", colour: "#112233" })),
    ...{ base: "new", default: "reason", overruled: [], dropped: [] },
  });
  expect(carry(draft, now, { ...SAME, cause: "reason" }).moves).toEqual({});
});

test("an edit stays with its label when two names are swapped", () => {
  const now = scheme(label("result"), label("cause"), label("list"));
  const names = { ...SAME, cause: "result", result: "cause" };
  const { labels, moves } = carry(edited("cause", { key: "c" }), now, names);
  expect([labels[0], moves]).toEqual([label("result", { key: "c" }), {}]);
});

test("where both changed one field, the draft's stands and is named", () => {
  const now = scheme(label("reason"), label("result"), label("list"));
  const outcome = carry(edited("cause", { name: "why" }), now, { ...SAME, cause: "reason" });
  expect([outcome.moves, outcome.overruled]).toEqual([{ reason: "why" }, ["why"]]);
});

test("a label that they merged stays merged, and the edit of it is named", () => {
  const now = scheme(label("cause"), label("list"));
  const names = { cause: "cause", list: "list" };
  const outcome = carry(edited("result", { key: "r" }), now, names, { result: "cause" });
  expect([outcome.labels, outcome.dropped]).toEqual([now.labels, ["result"]]);
});

test("a merge follows both its labels, and is not turned into a retirement", () => {
  const draft = { ...START, rows: START.rows.slice(0, 2), merges: { list: "result" } };
  const now = scheme(label("cause"), label("列举"));
  const names = { cause: "cause", list: "列举" };
  expect(carry(draft, now, names, { result: "cause" }).moves).toEqual({ 列举: "cause" });
  expect(carry(draft, now, names)).toMatchObject({ labels: now.labels, dropped: ["list"] });
});

test("the draft's own label, order and default are kept", () => {
  const rows = [...moved(START.rows, "list", -2), { id: "7", label: label("aside") }];
  const outcome = carry({ ...START, rows, default: "7" }, BEGAN, SAME);
  expect(outcome.labels.map(({ name }) => name)).toEqual(["list", "cause", "result", "aside"]);
  expect(outcome.default).toBe("aside");
});

test("a draft from before any kept scheme still takes the renamings", () => {
  const now = { ...scheme(label("reason"), label("list")), digest: "new", reserved_keys: "" };
  const earlier = {
    scheme: { ...now, former: { cause: "reason", result: "list" } },
    ...{ is_exact: false, names: { reason: "reason", list: "list" }, merged: {} },
  };
  const { scheme: asked, moves } = toRequest(
    now,
    carried(edited("cause", { key: "c" }), earlier, now).draft,
  );
  expect([asked.labels, moves]).toEqual([[label("reason", { key: "c" }), label("list")], {}]);
});
