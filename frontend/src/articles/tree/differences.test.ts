import fc from "fast-check";
import { expect, test } from "vitest";

import * as trees from "./differences";
import { anyTree, expectValid, MCDTB, node, SEEDED } from "./fixtures";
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
  const answers = fc.array(anyTree, { minLength: 2, maxLength: 5 });
  const choices = fc.infiniteStream(fc.nat(4));
  const property = fc.property(answers, anyTree, choices, (given, edited, picks) => {
    const chosen = trees.regions(given).map((region) => ({
      region,
      side: region.sides[picks.next().value % given.length],
    }));
    for (const start of [given[0], edited]) {
      const merged = chosen.reduce(
        (tree, one) => trees.take(MCDTB, tree, one.region, one.side),
        start,
      );
      expectValid(merged);
      expect(chosen.every(({ side }) => trees.hasSide(merged, side))).toBe(true);
    }
  });
  fc.assert(property, SEEDED);
});

test("taking every one of the second's sides gives the second tree", () => {
  const property = fc.property(anyTree, anyTree, (a, b) => {
    const merged = trees
      .regions([a, b])
      .reduce((tree, r) => trees.take(MCDTB, tree, r, r.sides[1]), a);
    expect(topDown(merged)).toEqual(topDown(b));
  });
  fc.assert(property, SEEDED);
});
