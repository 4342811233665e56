import { expect, test, vi } from "vitest";

import { node, spans } from "../tree/fixtures";
import { decide, type Draft } from "../tree/pins";
import type { Step } from "../types";
import { following } from "./following";
import { pinsAt } from "./replay";

const splitAfter = (boundary: number): Step => ({
  units: spans("1 2 3"),
  split: [0.6, 0.4],
  combine: [0.4, 0.6],
  action: "split",
  boundary,
  pinned: false,
});
/** A parser that branches to the right, unless it is told not to. */
const parser = () =>
  vi.fn(async ({ nodes, pins }: Draft) => ({ nodes, trace: [splitAfter(pins.length ? 2 : 1)] }));

test("steps that lead to the tree, or to its list, are asked for once", async () => {
  for (const nodes of [[node("1 2-3"), node("2 3")], [node("1 2 3")], []]) {
    const ask = parser();
    expect((await following(ask, { nodes, pins: [] })).trace).toEqual([splitAfter(1)]);
    expect(ask).toHaveBeenCalledOnce();
  }
});

test("steps that lead elsewhere give way to those of a parse that is held to the tree", async () => {
  const [ask, nodes] = [parser(), [node("1-2 3"), node("1 2")]];
  expect((await following(ask, { nodes, pins: [] })).trace).toEqual([splitAfter(2)]);
  expect(ask).toHaveBeenLastCalledWith({ nodes, pins: [{ span: [1, 2], children: spans("1 2") }] });
});

test("another move at a step replaces the first, though the tree could hold both", () => {
  const nodes = [node("1 2-3"), node("2 3")];
  const [first, second] = (["split", "combine"] as const).map((action, at) => ({
    span: [at + 1, 3],
    children: nodes[at].children,
    route: [{ action, boundary: at + 1 }],
  }));
  const pins = [{ span: [1, 3] }, first];
  const replaces = pinsAt(splitAfter(1), pins);
  const after = decide({ nodes, pins }, { nodes, pins: [second], replaces });
  expect([after.pins, after.displaced]).toEqual([[pins[0], second], [first]]);
});
