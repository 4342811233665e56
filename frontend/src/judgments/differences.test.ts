import fc from "fast-check";
import { expect, test } from "vitest";

import * as heads from "./differences";
import type { Unit } from "./types";

const SEEDED = { seed: 1, numRuns: 150 };
const LENGTH = 12;
const anyUnits = fc.tuple(fc.subarray([0, 3, 6, 9]), fc.nat(2)).map(([cuts, shift]): Unit[] =>
  cuts.map((cut, at) => ({
    start: at ? cut : 0,
    end: cuts[at + 1] ?? LENGTH,
    head: [cut, cut + 1 + (at % 2 ? shift : 0)],
  })),
);
const anyAnswers = fc.array(anyUnits, { minLength: 2, maxLength: 5 });

test("a side of a sentence can always be taken, and all of them give that answer", () => {
  const property = fc.property(anyAnswers, fc.nat(), anyUnits, (answers, index, edited) => {
    const side = index % answers.length;
    const [a, b] = [answers[0], answers[side]];
    const found = heads.stretches(answers, LENGTH).filter(heads.differs);
    expect(found.reduce((units, stretch) => heads.take(units, stretch, b), a)).toEqual(b);
    for (const stretch of found) {
      const units = heads.take(edited, stretch, b);
      expect(heads.hasSide(units, stretch, stretch.sides[side])).toBe(true);
      const edges = [0, ...units.flatMap(({ start, end }) => [start, end]), LENGTH];
      if (units.length) expect(edges.every((edge, at) => edge === edges[at ^ 1])).toBe(true);
    }
  });
  fc.assert(property, SEEDED);
});
