import fc from "fast-check";
import { describe, expect, test } from "vitest";

import type { Node, Span } from "../types";
import { dissolve, group, setCenter, setRelation, splitAt } from "./edits";
import {
  anyTree,
  brackets,
  expectValid,
  MCDTB,
  node,
  relation,
  SEEDED,
  SIZE,
  withLists,
} from "./fixtures";
import { find, holds, spanOf, topDown } from "./spans";

const paragraph = fc.integer({ min: 1, max: SIZE });
const anyRange = fc.tuple(paragraph, paragraph).map((ends) => ends.toSorted((a, b) => a - b));
const crosses = (a: Span, b: Span) => a[0] <= b[1] && b[0] <= a[1] && !holds(a, b) && !holds(b, a);

describe("group", () => {
  test("puts the range in the place of its first paragraph", () => {
    const pairs = [node("1-2 3-4"), node("1 2"), node("3 4")];
    expect(brackets(group(MCDTB, pairs, [2, 3]), 4)).toBe("((1 (2 3)) 4)");
  });

  test("keeps every span that does not cross the range", () => {
    fc.assert(
      fc.property(anyTree, anyRange, (nodes, range) => {
        const after = group(MCDTB, nodes, range);
        expectValid(after);
        for (const span of [...nodes.map(spanOf), range]) {
          if (span[0] < span[1] && !crosses(span, range)) expect(find(after, span)).toBeDefined();
        }
      }),
      SEEDED,
    );
  });
});

test("splitAt divides a node at any of its gaps and keeps its label", () => {
  fc.assert(
    fc.property(anyTree, fc.nat(), fc.nat(), (nodes, which, where) => {
      const before = nodes[which % nodes.length];
      const [first, last] = spanOf(before);
      const gap = first + (where % (last - first));
      const after = splitAt(MCDTB, nodes, [first, last], gap);
      expectValid(after);
      expect(find(after, [first, last])).toEqual({
        ...before,
        children: [
          [first, gap],
          [gap + 1, last],
        ],
      });
    }),
    SEEDED,
  );
});

test("dissolve hands the children to a parent that becomes a list", () => {
  const nodes = [node("1 2-3", "Elaboration", 1), node("2 3", "Sequence")];
  expect(dissolve(MCDTB, nodes, [2, 3])).toEqual([node("1 2 3", "Sequence")]);
  expect(dissolve(MCDTB, nodes, [1, 3])).toEqual([nodes[1]]);
});

test("a new relation brings its usual nucleus, but a list stays a list", () => {
  const summary = relation("Summary");
  expect(setRelation(MCDTB, [node("1 2")], [1, 2], summary)).toEqual([node("1 2", "Summary", 2)]);
  const list = [node("1 2 3")];
  expect(setRelation(MCDTB, list, [1, 3], summary)).toBe(list);
  expect(setCenter(MCDTB, list, [1, 3], 1)).toBe(list);
});

test("another scheme's defaults, lists and Centers hold", () => {
  const labels = withLists([]).labels.map((label) => ({ ...label, centers: [label.center ?? 1] }));
  const scheme = { ...withLists([]), labels, default: "Summary" };
  const pairs = group(scheme, [], [1, 3]);
  expect(pairs).toEqual([node("1 2-3", "Summary", 2), node("2 3", "Summary", 2)]);
  expect(dissolve(scheme, pairs, [2, 3])).toBe(pairs);
  expect(setCenter(scheme, pairs, [2, 3], 1)).toBe(pairs);
  expect(group(withLists(["Contrast"]), [], [1, 3])).toEqual([node("1 2 3", "Contrast")]);
});

test("any tree can be reached from any other, or from nothing, through valid drafts", () => {
  fc.assert(
    fc.property(fc.oneof(anyTree, fc.constant<Node[]>([])), anyTree, (start, goal) => {
      let nodes = start;
      const apply = (next: Node[]) => expectValid((nodes = next), { complete: false });
      for (const span of goal.map(spanOf)) apply(group(MCDTB, nodes, span));
      for (const span of nodes.map(spanOf))
        if (!find(goal, span)) apply(dissolve(MCDTB, nodes, span));
      for (const wanted of goal) {
        apply(setRelation(MCDTB, nodes, spanOf(wanted), relation(wanted.relation)));
        apply(setCenter(MCDTB, nodes, spanOf(wanted), wanted.center));
      }
      expect(topDown(nodes)).toEqual(topDown(goal));
    }),
    SEEDED,
  );
});
