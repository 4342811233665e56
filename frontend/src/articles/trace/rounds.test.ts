import { expect, test } from "vitest";

import { node, spans } from "../tree/fixtures";
import { leavesOf } from "../tree/leaves";
import { show } from "../tree/spans";
import type { Step } from "../types";
import { move, routeTo, treeAfter } from "./replay";
import { around, matterOf, roundsOf, stepsWithin } from "./rounds";

function step(units: string, action: Step["action"], boundary: number): Step {
  const even = spans(units)
    .slice(1)
    .map(() => 0.5);
  return { units: spans(units), split: even, combine: even, action, boundary, pinned: false };
}

/** The sentence 5–6 needs no step, and nor does the paragraph 8–11 of two sentences. */
const TRACE = [
  step("1 2 3 4", "split", 1),
  step("2 3 4", "combine", 3),
  step("8 9 10", "combine", 8),
  step("1-4 5-6 7", "split", 4),
  step("1-7 8-11 12 13", "combine", 12),
  step("1-7 8-11 12-13", "split", 7),
];

test("a step belongs to the round whose units it narrows down", () => {
  expect(roundsOf(TRACE).map(({ start }) => start)).toEqual([0, 0, 2, 3, 4, 4]);
  expect(roundsOf(TRACE)[5].units).toEqual(spans("1-7 8-11 12 13"));
});

test.each([
  ["1-7", [0, 1, 3]],
  ["2-4", [1]],
  ["8-13", [2, 4]],
  ["5-6", []],
])("the trace of the subtree %s is the steps %j", (subtree, steps) => {
  expect(stepsWithin(TRACE, spans(subtree)[0])).toEqual(steps);
});

test("a round's tree grows over its finished units, and never looks into them", () => {
  const [made, open] = treeAfter(TRACE.slice(4, 5));
  expect(made).toEqual({ children: spans("12 13"), step: 1 });
  expect(open).toEqual({ children: spans("1-7 8-11 12-13"), isOpen: true });
  expect(treeAfter(TRACE.slice(3, 4)).map(({ children }) => children.map(show).join())).toEqual([
    "1–4,5–7",
    "5–6,7",
  ]);
});

test("a route begins with its round", () => {
  const earlier = TRACE.slice(roundsOf(TRACE)[5].start, 5);
  expect(routeTo(earlier, move(TRACE[5], "split", 1))).toEqual([
    { action: "combine", boundary: 12 },
    { action: "split", boundary: 11 },
  ]);
});

test("a subtree that a parse lacks is followed in the smallest one around it", () => {
  const nodes = [node("1 2-4"), node("2 3-4"), node("3 4")];
  expect(spans("3-4 2-3 1-2").map((span) => around(nodes, span))).toEqual(spans("3-4 2-4 1-4"));
});

test.each([
  ["1 2", "leaves"],
  ["1-2 3", "sentences"],
  ["1-3 4", "paragraphs"],
  ["2-3 4", "parts"],
  ["1 2-3", "parts"],
])("a round over %s joins %s", (units, matter) => {
  const paragraphs = ["雨停，风住。天晴。", "开赛。"];
  const segments = [0, 3, 6].map((start) => ({ paragraph: 1, start, end: start + 3 }));
  const leaves = leavesOf({ paragraphs }, [...segments, { paragraph: 2, start: 0, end: 3 }]);
  expect(matterOf({ start: 0, units: spans(units) }, leaves)).toBe(matter);
});
