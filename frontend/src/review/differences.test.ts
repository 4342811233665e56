import fc from "fast-check";
import { expect, test } from "vitest";

import type { Unit } from "../api/types";
import { anyTree, expectValid, node, SEEDED } from "../articles/tree/fixtures";
import { topDown } from "../articles/tree/spans";
import * as heads from "./heads";
import * as trees from "./trees";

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

const LENGTH = 12;
const anyUnits = fc.tuple(fc.subarray([0, 3, 6, 9]), fc.nat(2)).map(([cuts, shift]): Unit[] =>
  cuts.map((cut, at) => ({
    start: at ? cut : 0,
    end: cuts[at + 1] ?? LENGTH,
    head: [cut, cut + 1 + (at % 2 ? shift : 0)],
  })),
);

test("a side of a sentence can always be taken, and all of them give that answer", () => {
  const property = fc.property(anyUnits, anyUnits, anyUnits, (a, b, edited) => {
    const found = heads.stretches([a, b], LENGTH).filter(heads.differs);
    expect(found.reduce((units, stretch) => heads.take(units, stretch, b), a)).toEqual(b);
    for (const stretch of found) {
      const units = heads.take(edited, stretch, b);
      expect(heads.hasSide(units, stretch, stretch.sides[1])).toBe(true);
      const edges = [0, ...units.flatMap(({ start, end }) => [start, end]), LENGTH];
      if (units.length) expect(edges.every((edge, at) => edge === edges[at ^ 1])).toBe(true);
    }
  });
  fc.assert(property, SEEDED);
});
