import { expect, test } from "vitest";

import { reparse } from "./reparsing";
import { brackets, node } from "./tree/fixtures";
import type { Draft } from "./tree/pins";
import type { Node } from "./types";

const root = node("1-4 5-7", "Summary", 1);
const opening = [node("1-3 4"), node("1-2 3"), node("1 2")];
const mended = [node("1-2 3-4"), node("1 2"), node("3 4", "Contrast")];
const closing = [node("5-6 7"), node("5 6")];
const dissolved = [node("5 6 7")];
const pins = [{ span: [1, 2] }];
const before = { nodes: [root, ...opening, ...closing], pins: [] };
const edit = { edited: { ...before, pins }, survivors: before.nodes };

/** A parser that dissolves 5–6 whatever it is asked, and mends 1–4 once there is a pin. */
async function ask(draft: Draft) {
  const nodes: Node[] = [root, ...(draft.pins.length ? mended : opening), ...dissolved];
  return { nodes, trace: [] };
}

test("the whole answer is taken for a tree that the parser built", async () => {
  const { nodes, parse } = await reparse(ask, edit);
  expect([brackets(nodes, 7), parse?.nodes]).toEqual(["(((1 2) (3 4)) (5 6 7))", nodes]);
});

test("what the parser would change without the edit too is left as it was", async () => {
  const { nodes, parse } = await reparse(ask, { ...edit, before });
  expect([brackets(nodes, 7), parse]).toEqual(["(((1 2) (3 4)) ((5 6) 7))", undefined]);
});

test("after a cut, only the halves take anything from the answer", async () => {
  const halves = node("3 4", "Elaboration", 1);
  const edited = { nodes: [root, ...mended.slice(0, 2), halves, ...closing], pins };
  const { nodes } = await reparse(ask, { edited, survivors: [], only: [3, 4] });
  expect(nodes).toEqual([root, ...mended, ...closing]);
});
