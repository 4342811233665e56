import { expect, test } from "vitest";

import type { Node } from "../types";
import { choices, doubtsOf } from "./doubts";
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

test("a pair is offered the model's ranking, with the chance that the whole node is right", () => {
  const offered = choices(MCDTB, node("1 2"), rate(node("1 2"), 0.5, NO_LIST));
  expect(offered.map(({ relation, chance }) => [relation.name, chance])).toEqual([
    ["Elaboration", 0.3],
    ["Supplement", 0.1],
    ["Background", 0.05],
  ]);
});

/** A chain whose nodes have these confidences, from the root down. */
const chain = (...confidences: number[]) =>
  confidences.map((confidence, at) =>
    rate(node(`${at + 1} ${at + 2}-${confidences.length + 1}`), confidence, { Joint: 0.8 }),
  );
const firsts = (spans: number[][]) => spans.map(([first]) => first);

test("the least sure fifth is marked, and checking one marks no other", () => {
  const nodes = chain(1, 0.5, 0.2, 0.4, 0.9, 0.1, 0.3, 0.6, 0.7, 0.8);
  expect(firsts(doubtsOf({ nodes, pins: [] }, nodes, nodes).marked)).toEqual([6, 3]);
  const later = doubtsOf({ nodes, pins: [{ span: [6, 11], relation: "Joint" }] }, nodes, nodes);
  expect(firsts(later.marked)).toEqual([3]);
  expect(firsts(later.unchecked).slice(0, 3)).toEqual([3, 7, 4]);
});

test("a node that is likely right, or has no figure, is never marked", () => {
  const nodes = chain(1, 0.9, 0.7, 0.8, 0.9);
  expect(doubtsOf({ nodes, pins: [] }, nodes, nodes).marked).toEqual([]);
  const bare = [node("1 2-3"), node("2 3")];
  expect(doubtsOf({ nodes: bare, pins: [] }, bare, bare)).toEqual({ marked: [], unchecked: [] });
});
