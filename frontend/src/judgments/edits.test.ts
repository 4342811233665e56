import fc from "fast-check";
import { expect, test } from "vitest";

import { characters, slice } from "../ui/offsets";
import * as edits from "./edits";
import { isDoubtful, nextDoubt, nextUnaccepted, type Row } from "./rows";
import type { Unit } from "./types";

// A fictional sentence.
const text = "当日，𠮷某持刀抢劫，盗走手机。";
const size = characters(text).length;
const candidate = (span: number[], confidence: number) =>
  ({ span, confidence, pattern: "special", moved_from: [] }) as Row["candidates"][number];
const context = {
  text,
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
  const patternOf = (word: string) =>
    edits.setHead({ text: word, cuts: [], candidates: [] }, [], [0, word.length])[0].pattern;
  expect(["称", "盗走", "比划比划", "跌跌撞撞", "生产、销售"].map(patternOf)).toEqual([
    "single",
    "modified",
    "reduplicated",
    "reduplicated",
    "coordinated",
  ]);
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
        if (unit.head)
          expect(edits.holds(unit, unit.head) && unit.head[0] < unit.head[1]).toBe(true);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a head is doubtful until it is accepted or changed", () => {
  const row = { ...context, units: one, predicted: one, accepted: false };
  const sure = { ...row, candidates: [candidate([7, 9], 0.95)] };
  const accepted = { ...row, accepted: true };
  expect([row, sure, accepted].map((each) => isDoubtful(each, one[0]))).toEqual([
    true,
    false,
    false,
  ]);
  expect(isDoubtful(row, edits.setHead(context, one, [5, 6])[0])).toBe(false);
  expect(nextDoubt([row, sure, accepted], { sentence: 1, unit: 0 })).toEqual({
    sentence: 0,
    unit: 0,
  });
  expect(nextUnaccepted([row, sure, accepted], 1)).toBe(0);
  expect(nextUnaccepted([row, accepted], 0)).toBeUndefined();
});
