import fc from "fast-check";
import { expect, test } from "vitest";

import type { Node } from "../types";
import { aligned, holdsSide, takeSide } from "./aligning";
import { cutPoints } from "./cutPoints";
import { regions } from "./differences";
import { anyTree, brackets, expectValid, MCDTB, node, SEEDED, SIZE, spans } from "./fixtures";
import { foldsAt } from "./folding";
import { leavesOf } from "./leaves";
import { holdsIn, pinsBeyond } from "./pins";
import { finest } from "./places";
import { cut, merge, type Segmented } from "./segmenting";
import { pieces, topDown } from "./spans";

const WIDTH = 4; // characters a segment
const draftOf = (nodes: Node[], size = SIZE): Segmented => ({
  nodes,
  pins: pinsBeyond([], nodes),
  segments: Array.from({ length: size }, (_, at) => ({
    paragraph: 1,
    start: WIDTH * at,
    end: WIDTH * (at + 1),
  })),
});
const anyEdits = fc.array(fc.tuple(fc.boolean(), fc.integer({ min: 1, max: WIDTH * SIZE - 1 })), {
  maxLength: 6,
});
const edited = (nodes: Node[], edits: [boolean, number][]) =>
  edits.reduce(
    (now, [cuts, at]) => (cuts ? cut(MCDTB, now, at) : merge(now, at % now.segments.length)),
    draftOf(nodes),
  );

function expectWhole({ nodes, pins, segments }: Segmented) {
  expectValid(nodes, { complete: false });
  expect(pieces(nodes, [1, segments.length])).toHaveLength(1);
  expect(segments.map(({ start }) => start)).toEqual([
    0,
    ...segments.slice(0, -1).map((s) => s.end),
  ]);
  expect(pins.filter((pin) => !holdsIn(nodes, pin))).toEqual([]);
}

test("a cut makes a node of the halves, and merging them undoes it", () => {
  const before = draftOf([node("1 2-3", "Elaboration", 1), node("2 3")], 3);
  const after = cut(MCDTB, before, WIDTH + 1);
  expect(brackets(after.nodes, 4)).toBe("(1 ((2 3) 4))");
  expect(after.pins.flatMap(({ children }) => children ?? [])).toEqual(spans("1 2-4 2-3 4"));
  expect(merge(after, 2)).toEqual({ ...before, displaced: [] });
});

test("a merge names the pin that it cannot keep, and never crosses a paragraph", () => {
  const before = draftOf([node("1 2-3", "Elaboration", 1), node("2 3")], 3);
  expect(merge(before, 1).displaced?.flatMap(({ relation }) => relation ?? [])).toEqual([
    "Elaboration",
  ]);
  const apart = { ...before, segments: before.segments.map((s, at) => ({ ...s, paragraph: at })) };
  expect(merge(apart, 1)).toBe(apart);
});

test("a whole tree stays whole, and its pins hold, through any cuts and merges", () => {
  fc.assert(
    fc.property(anyTree, anyEdits, (nodes, edits) => expectWhole(edited(nodes, edits))),
    SEEDED,
  );
});

test("taking every side of another segmentation gives that answer", () => {
  fc.assert(
    fc.property(anyTree, anyEdits, anyTree, anyEdits, (first, own, second, other) => {
      const answers = [edited(first, own), edited(second, other)];
      const all = finest(answers.map(({ segments }) => segments));
      const trees = answers.map((one) => aligned(one, all));
      let now: Segmented = { ...answers[0], pins: [] };
      for (const region of regions(trees, all.length)) {
        now = takeSide(MCDTB, now, region, region.sides[1], all) as Segmented;
        expectWhole(now);
        expect(holdsSide(now, region, region.sides[1], all)).toBe(true);
      }
      expect(now.segments).toEqual(answers[1].segments);
      expect(topDown(now.nodes)).toEqual(topDown(answers[1].nodes));
    }),
    SEEDED,
  );
});

test("a cut falls between whole characters, and is likely after a pause outside a number", () => {
  expect(cutPoints("𠮷 村，有1,200人。")).toEqual({
    all: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
    likely: [4],
  });
});

test("folding to sentences leaves open a node that runs across one's end", () => {
  const cuts = [0, 2, 4, 6, 8];
  const segments = cuts.slice(1).map((end, at) => ({ paragraph: 1, start: cuts[at], end }));
  const leaves = leavesOf({ paragraphs: ["甲，乙。丙，丁。"] }, segments);
  const nodes = [node("1-3 4"), node("1-2 3"), node("1 2")];
  expect(foldsAt(nodes, leaves, "sentence")).toEqual(spans("1-2"));
});
