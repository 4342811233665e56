import fc from "fast-check";
import { expect, test } from "vitest";

import scheme from "../../../inference/schemes/heads.json";
import { characters, slice } from "../ui/offsets";
import { doubtsIn, nextDoubt } from "./doubts";
import * as edits from "./edits";
import { reasons } from "./reasons";
import { filled, firstChange, nextUnaccepted, type Row } from "./rows";
import type { Unit } from "./types";

// A fictional sentence.
const text = "当日，𠮷某持刀抢劫，盗走手机。";
const size = characters(text).length;
const candidate = (span: number[], confidence: number) =>
  ({ span, confidence, pattern: "special", moved_from: [] }) as Row["candidates"][number];
const context = {
  text,
  scheme,
  cuts: [3, 10],
  candidates: [candidate([7, 9], 0.7), candidate([10, 12], 0.3), candidate([5, 6], 0.1)],
};
const one = edits.setHead(context, [], [7, 9]);
const two = edits.split(context, one, 0);

const show = (units: Unit[]) =>
  units
    .map(({ start, end, head }) =>
      head
        ? `${slice(text, start, head[0])}[${slice(text, head[0], head[1])}]${slice(text, head[1], end)}`
        : slice(text, start, end),
    )
    .join("|");

test("offsets count code points", () => {
  expect(show(one)).toBe("当日，𠮷某持刀[抢劫]，盗走手机。");
  expect(show(edits.moveEdge(context, one, 0, 0, -1))).toBe("当日，𠮷某持[刀抢劫]，盗走手机。");
  expect(show(edits.moveEdge(context, one, 0, 1, -1))).toBe("当日，𠮷某持刀[抢]劫，盗走手机。");
});

test("a split takes the best head of another fragment", () => {
  expect(show(two)).toBe("当日，𠮷某持刀[抢劫]，|[盗走]手机。");
  expect(show(edits.splitAt(context, one, 0, 3))).toBe("当日，|𠮷某持刀[抢劫]，盗走手机。");
});

test("a second head in one fragment parts the unit before the later head", () => {
  expect(show(edits.addHead(context, one, [5, 6]))).toBe("当日，𠮷某[持]刀|[抢劫]，盗走手机。");
});

test("merging keeps this unit's head, and removing a head the other's", () => {
  expect(edits.merge(two, 0, 1)).toEqual(one);
  expect(edits.removeHead(two, 1)).toEqual(one);
  expect(show(edits.removeHead(two, 0))).toBe("当日，𠮷某持刀抢劫，[盗走]手机。");
  expect(edits.removeHead(one, 0)).toEqual([]);
});

test("a head has the model's pattern, or else one from its form", () => {
  expect(one[0].pattern).toBe("special");
  const other = edits.setHead({ ...context, candidates: [] }, [], [10, 12]);
  expect(other[0].pattern).toBe("modified");
  expect(edits.hasOwnPattern(context, one[0])).toBe(false);
  expect(edits.hasOwnPattern(context, edits.setPattern(one, 0, "single")[0])).toBe(true);
});

test("punctuation is no head, and keys alone can begin one", () => {
  expect(edits.setHead(context, one, [9, 10])).toEqual(one);
  expect(edits.addHead(context, one, [14, 15])).toEqual(one);
  expect(show(edits.moveEdge(context, edits.blank(context), 0, 1, 1))).toMatch(/^\[当\]日/);
});

test("any edits leave units that cover the sentence and hold their heads", () => {
  const place = fc.nat(size);
  const step = fc.tuple(
    fc.nat(6),
    fc.nat(3),
    place,
    place,
    fc.constantFrom(-1 as const, 1 as const),
  );
  const property = fc.property(fc.array(step, { maxLength: 25 }), (steps) => {
    let units = one;
    for (const [kind, index, a, b, side] of steps) {
      const at = Math.min(index, Math.max(0, units.length - 1));
      units = [
        () => edits.setHead(context, units, [a, b]),
        () => edits.addHead(context, units, [a, b]),
        () => edits.moveEdge(context, units, at, a % 2 ? 1 : 0, side),
        () => edits.splitAt(context, units, at, a),
        () => edits.split(context, units, at),
        () => edits.merge(units, at, side),
        () => edits.removeHead(units, at),
      ][kind]();
      if (units.length) expect(show(units).replace(/[[\]|]/g, "")).toBe(text);
      for (const unit of units) {
        expect(unit.start).toBeLessThan(unit.end);
        if (unit.head) expect(edits.holds(unit, unit.head) && edits.hasHead(text, unit)).toBe(true);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a head is doubtful until it is accepted or changed", () => {
  const isDoubtful = (row: Row, unit: Unit) => doubtsIn([row]).isHead(row, unit);
  const row = {
    ...context,
    units: one,
    predicted: [{ ...one[0], confidence: 0.7 }],
    accepted: false,
  };
  const sure = { ...row, candidates: [], predicted: [{ ...one[0], confidence: 0.95 }] };
  const accepted = { ...row, accepted: true };
  expect([row, sure, accepted].map((each) => isDoubtful(each, one[0]))).toEqual([
    true,
    false,
    false,
  ]);
  expect(isDoubtful(row, edits.setHead(context, one, [5, 6])[0])).toBe(false);
  expect(nextDoubt(doubtsIn([row, sure]), { sentence: 1, unit: 0 })).toEqual({
    sentence: 0,
    unit: 0,
  });
  expect(nextUnaccepted([row, sure, accepted], 1)).toBe(0);
  expect(nextUnaccepted([row, accepted], 0)).toBeUndefined();
});

const labelled = (...rows: Unit[][]) => ({
  sentences: rows.map((units) => ({ units, accepted: false })),
});

test("a late prediction fills only the sentences that are still blank", () => {
  const rows = [two, two, two, []].map((predicted) => ({ ...context, predicted }) as Row);
  const blank = edits.blank(context);
  expect(filled(rows, labelled(one, [], blank, blank))).toEqual(labelled(one, [], two, []));
  expect(filled(rows, labelled(one, [], two, blank))).toEqual(labelled(one, [], two, blank));
});

test("a late prediction gives added words their heads, and leaves the person's own", () => {
  const own = { start: 0, end: 10, head: [5, 6], pattern: "single" } as Unit;
  const waiting = labelled([own, { start: 10, end: size, head: null }]);
  const fill = (predicted: Unit[]) => filled([{ ...context, predicted } as Row], waiting);
  expect(fill(two)).toEqual(labelled([own, two[1]]));
  expect(fill(one)).toBe(waiting);
});

test("an undo is placed at the unit that it changed", () => {
  const other = edits.setPattern(two, 1, "single");
  expect(firstChange(labelled(one, two), labelled(one, other))).toEqual({ sentence: 1, unit: 1 });
  expect(firstChange(labelled(one, two), labelled(one, two))).toBeUndefined();
});

test("the reasons leave out scraps, and credit regression only where it decided", () => {
  const moved = { moved_from: [[6, 9]] };
  const candidates = [
    { ...candidate([7, 9], 0.6), ...moved }, // stored before `by_regression` was
    { ...candidate([8, 9], 0.3), ...moved, by_regression: true },
    { ...candidate([5, 9], 0.09), ...moved, by_regression: false },
  ];
  const row = { ...context, candidates, predicted: one } as Row;
  expect(reasons(row, one[0]).map(({ isChosen, movedFrom }) => [isChosen, movedFrom])).toEqual([
    [true, undefined],
    [false, [6, 9]],
    [false, undefined],
  ]);
  const scraps = [candidates[0], candidate([5, 6], 0.004)];
  expect(reasons({ ...row, candidates: scraps }, one[0])).toHaveLength(1);
});
