import { expect, test } from "vitest";

import type { TreeLabels } from "../types";
import { changedSpan, changedText } from "./changes";
import { node } from "./fixtures";

const START: TreeLabels = {
  nodes: [node("1 2-4"), node("2-3 4"), node("2 3")],
  topics: [null, null, null, null],
  lead: null,
  abstract: null,
};
const REBUILT = [node("1-2 3-4"), node("1 2"), node("3 4")];

test("undo and redo lead to the person's decision, and not to what was rebuilt around it", () => {
  const grouped = { ...START, nodes: REBUILT, pins: [{ span: [3, 4] }] };
  expect(changedSpan(grouped, START)).toEqual([3, 4]);
  expect(changedSpan(START, grouped)).toEqual([3, 4]);
  expect(changedSpan(grouped, { ...START, pins: [{ span: [2, 3] }] })).toEqual([3, 4]);
});

test("without pins, they lead to the topmost node that changed", () => {
  const relabelled = { ...START, nodes: START.nodes.with(1, node("2-3 4", "Summary", 2)) };
  expect(changedSpan(relabelled, START)).toEqual([2, 4]);
  expect(changedSpan({ ...START, nodes: REBUILT }, START)).toEqual([1, 4]);
});

test("a text is told apart from the tree", () => {
  const typed = { ...START, topics: START.topics.with(2, "茶叶丰收。") };
  expect([changedSpan(typed, START), changedText(typed, START)]).toEqual([undefined, 3]);
  expect(changedText({ ...START, lead: "" }, START)).toBe(0);
  expect(changedText({ ...START, nodes: REBUILT }, START)).toBeUndefined();
});
