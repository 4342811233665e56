import fc from "fast-check";
import { expect, test } from "vitest";

import * as trees from "./differences";
import { anyTree, expectValid, node, SEEDED } from "./fixtures";
import { topDown } from "./spans";

test("a label and a division are two differences, and what is shared is none", () => {
  const shared = node("1-3 4", "Background", 1);
  const first = [node("1-4 5", "Evaluation", 1), shared, node("1 2-3"), node("2 3")];
  const second = [node("1-4 5", "Supplement", 1), shared, node("1 2 3")];
  expect(trees.regions([first, second]).map(({ sides }) => sides)).toEqual([
    [[first[0]], [second[0]]],
    [first.slice(2), second.slice(2)],
  ]);
  expect(trees.regions([first, first])).toEqual([]);
});

test("any choice of sides makes a valid tree that holds them all, whatever was edited", () => {
  const choices = fc.infiniteStream(fc.nat(1));
  const property = fc.property(anyTree, anyTree, anyTree, choices, (a, b, edited, picks) => {
    const chosen = trees.regions([a, b]).map((region) => ({
      region,
      side: region.sides[picks.next().value],
    }));
    for (const start of [a, edited]) {
      const merged = chosen.reduce((tree, one) => trees.take(tree, one.region, one.side), start);
      expectValid(merged);
      expect(chosen.every(({ side }) => trees.hasSide(merged, side))).toBe(true);
    }
  });
  fc.assert(property, SEEDED);
});

test("taking every one of the second's sides gives the second tree", () => {
  const property = fc.property(anyTree, anyTree, (a, b) => {
    const merged = trees.regions([a, b]).reduce((tree, r) => trees.take(tree, r, r.sides[1]), a);
    expect(topDown(merged)).toEqual(topDown(b));
  });
  fc.assert(property, SEEDED);
});
