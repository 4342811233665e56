import { expect, test } from "vitest";

import type { Node } from "../types";
import { choices, unchecked } from "./doubts";
import { MCDTB, node } from "./fixtures";
import { relate } from "./gestures";

const rate = (one: Node, confidence: number, chances: Record<string, number>) => ({
  ...one,
  confidence,
  ranking: Object.entries(chances).map(([relation, confidence]) => ({ relation, confidence })),
});
const NO_LIST = { Elaboration: 0.6, Supplement: 0.2, Background: 0.1 };

test("a list is offered what it can be, though the model ranks no list", () => {
  const list = node("1 2 3");
  const offered = choices(MCDTB, list, rate(list, 1, NO_LIST));
  expect(offered.map(({ relation, chance }) => [relation.name, chance])).toEqual([
    ["Joint", undefined],
    ["Sequence", undefined],
  ]);
  for (const { relation } of offered) expect(relate(MCDTB, [list], [1, 3], relation)).toBeDefined();
});

test("a pair is offered the model's ranking", () => {
  const offered = choices(MCDTB, node("1 2"), rate(node("1 2"), 1, NO_LIST));
  expect(offered.map(({ relation, chance }) => [relation.name, chance])).toEqual(
    Object.entries(NO_LIST),
  );
});

test("a node is as sure as its shakier figure, of those that the prediction has", () => {
  const nodes = [node("1 2-4", "Supplement", 1), node("2 3-4"), node("3 4")];
  const rated = [rate(nodes[0], 1, NO_LIST), { ...nodes[1], confidence: 0.7 }, nodes[2]];
  expect(unchecked({ nodes, pins: [] }, rated)).toEqual([
    { span: [1, 4], sure: 0.2 },
    { span: [2, 4], sure: 0.7 },
  ]);
});
