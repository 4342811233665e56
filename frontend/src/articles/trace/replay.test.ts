import { expect, test } from "vitest";

import { brackets, spans } from "../tree/fixtures";
import type { Step } from "../types";
import { move, rejected, stepOf, taken, treeAfter, twin, verdicts } from "./replay";

const TRACE: Step[] = [
  {
    units: spans("1 2 3 4 5"),
    split: [0.5, 0.1, 0.1, 0.3],
    combine: [0.1, 0.2, 0.8, 0.1],
    action: "combine",
    boundary: 3,
    pinned: false,
  },
  {
    units: spans("1 2 3-4 5"),
    split: [0.2, 0.1, 0.7],
    combine: [0.3, 0.6, 0.1],
    action: "split",
    boundary: 4,
    pinned: false,
  },
  {
    units: spans("1 2 3-4"),
    split: [0.6, 0.4],
    combine: [0.4, 0.6],
    action: "split",
    boundary: 1,
    pinned: false,
  },
];

test("a step has the move taken, and the other module's best move", () => {
  const step = TRACE[1];
  expect(taken(step)).toMatchObject({ confidence: 0.7, children: spans("1-4 5") });
  expect(rejected(step)).toMatchObject({ action: "combine", children: spans("2 3-4") });
  expect([0, 1, 2].map((at) => verdicts(step)("combine", at))).toEqual([
    undefined,
    "rejected",
    undefined,
  ]);
});

test("the tree so far grows with each step, and what is undecided is open", () => {
  const trees = [1, 2, 3].map((count) => treeAfter(TRACE.slice(0, count)));
  expect(trees.map((tree) => brackets(tree, 5))).toEqual([
    "(1 2 (3 4) 5)",
    "((1 2 (3 4)) 5)",
    "((1 (2 (3 4))) 5)",
  ]);
  expect(trees.map((tree) => tree.some((built) => built.isOpen))).toEqual([true, true, false]);
});

test("each node leads to the step that made it, or that left its two children", () => {
  expect(spans("3-4 1-5 1-4 2-4 2-3 5").map((span) => stepOf(TRACE, span))).toEqual([
    0,
    1,
    2,
    2,
    undefined,
    undefined,
  ]);
});

test("where a person overruled the selector, its own choice is the rejected one", () => {
  expect(rejected({ ...TRACE[1], boundary: 1 })).toMatchObject({ action: "split", at: 2 });
});

test("of three units, both modules make one decision, against the one other tree", () => {
  const step = { ...TRACE[2], one_decision: true };
  expect(twin(step)).toMatchObject({ action: "combine", children: spans("2 3-4") });
  expect(rejected(step)).toMatchObject({ confidence: 0.4, children: spans("1-2 3-4") });
  expect([0, 1].map((at) => verdicts(step)("combine", at))).toEqual([undefined, "same"]);
});

test("a move that a pin requires or bars is never the rejected one", () => {
  const step: Step = {
    units: spans("1 2 3 4 5"),
    split: [1, 0, 0, 0],
    combine: [0, 0, 1, 0],
    action: "split",
    boundary: 1,
    pinned: false,
    required: { split: [], combine: [3] },
    barred: { split: [3], combine: [2, 4] },
  };
  expect([1, 2].map((at) => move(step, "combine", at).fixed)).toEqual(["barred", "required"]);
  expect(rejected(step)).toMatchObject({ action: "combine", at: 0 });
  expect(rejected({ ...step, action: "combine", boundary: 3, pinned: true })).toBeUndefined();
});
