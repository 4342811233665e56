import fc from "fast-check";
import { expect, test } from "vitest";

import { edited, type History, redone, undone } from "../../features/editor/undoHistory";
import type { Node, Span } from "../types";
import {
  anyTree,
  brackets,
  expectValid,
  MCDTB,
  node,
  relation,
  SEEDED,
  SIZE,
  spans,
} from "./fixtures";
import * as gestures from "./gestures";
import { decide, type Draft, holdsIn, pinsBeyond } from "./pins";
import { find, holds, pieces, spanOf } from "./spans";

const RELATIONS = ["Sequence", "Summary"].map(relation);

const crosses = (a: Span, b: Span) => a[0] <= b[1] && b[0] <= a[1] && !holds(a, b) && !holds(b, a);

/** The gesture that three numbers pick out of all that the editor offers on this tree. */
function gesture(nodes: Node[], [kind, a, b]: number[]): Draft | undefined {
  const span = spanOf(nodes[a % nodes.length]);
  const subtree = [...nodes.map(spanOf), ...pieces([], [1, SIZE])][a % (nodes.length + SIZE)];
  const near = ([-1, 1] as const).flatMap((way) => gestures.neighbours(nodes, subtree, way, SIZE));
  const range = [1 + (a % SIZE), 1 + (b % SIZE)].toSorted();
  const offered = [
    () => gestures.group(MCDTB, nodes, range),
    () => gestures.splitAt(MCDTB, nodes, span, span[0] + (b % (span[1] - span[0]))),
    () => (near.length ? gestures.move(MCDTB, nodes, subtree, near[b % near.length]) : undefined),
    () => gestures.dissolve(MCDTB, nodes, span, SIZE),
    () => gestures.relate(MCDTB, nodes, span, RELATIONS[b % 2]),
    () => gestures.center(MCDTB, nodes, span, 1 + (b % 3)),
    () => gestures.flip(MCDTB, nodes, span),
    () => gestures.confirm(nodes, span),
    () => gestures.list(MCDTB, nodes, gestures.itemsOf(MCDTB, nodes.slice(b % SIZE), range)),
  ];
  return offered[kind % offered.length]();
}

const anyPicks = fc.array(fc.noBias(fc.tuple(fc.nat(), fc.nat(), fc.nat())), { size: "medium" });

test("after any gestures the tree is whole, and every pin holds or was named as displaced", () => {
  fc.assert(
    fc.property(anyTree, anyPicks, (nodes, picks) => {
      let draft: Draft = { nodes, pins: [] };
      for (const pick of picks) {
        const made = gesture(draft.nodes, pick);
        if (!made) continue;
        const { displaced, ...next } = decide(draft, made);
        expectValid(next.nodes);
        expect(next.pins.every((pin) => holdsIn(next.nodes, pin))).toBe(true);
        expect([...next.pins, ...displaced]).toEqual(expect.arrayContaining(draft.pins));
        expect(next.pins).toEqual(expect.arrayContaining(made.pins));
        draft = next;
      }
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test("undo and redo bring back each tree and its pins exactly", () => {
  fc.assert(
    fc.property(anyTree, anyPicks, (nodes, picks) => {
      let history: History<Draft> = { past: [], future: [] };
      let draft: Draft = { nodes, pins: [] };
      const copies = [structuredClone(draft)];
      for (const pick of picks) {
        const made = gesture(draft.nodes, pick);
        if (made) [history, draft] = [edited(history, draft), decide(draft, made)];
        if (made) copies.push(structuredClone(draft));
      }
      for (const [travel, wanted] of [
        [undone, copies.toReversed()],
        [redone, copies],
      ] as const) {
        for (const copy of wanted) {
          expect(draft).toEqual(copy);
          [history, draft] = travel(history, draft) ?? [history, draft];
        }
      }
    }),
    { ...SEEDED, numRuns: 30 },
  );
});

test("grouping displaces no pin that could stand beside it", () => {
  fc.assert(
    fc.property(anyTree, fc.nat(), fc.nat(), (nodes, a, b) => {
      const made = gesture(nodes, [0, a, b]);
      if (!made) return;
      const range = made.pins[0].span;
      for (const pin of decide({ nodes, pins: pinsBeyond([], nodes) }, made).displaced) {
        const { span, children = [] } = pin;
        const dividesList =
          holds(span, range) && children.filter((c) => holds(range, c)).length > 1;
        expect([span, ...children].some((s) => crosses(s, range)) || dividesList).toBe(true);
      }
    }),
    SEEDED,
  );
});

test("a subtree goes to its neighbour, and leaves the neighbour where it was", () => {
  const nodes = [node("1-2 3-5"), node("1 2"), node("3-4 5"), node("3 4")];
  expect(gestures.neighbours(nodes, [2, 2], 1, 5)).toEqual(spans("3-5 3-4 3"));
  expect(gestures.neighbours(nodes, [2, 2], -1, 5)).toEqual([]);
  expect(brackets(gestures.move(MCDTB, nodes, [2, 2], [3, 4]).nodes, 5)).toBe("(1 ((2 (3 4)) 5))");
  expect(brackets(gestures.move(MCDTB, nodes, [3, 4], [2, 2]).nodes, 5)).toBe("((1 (2 (3 4))) 5)");
});

test("a pinned relation outlasts a new division of its node", () => {
  const nodes = [node("1 2-3"), node("2 3")];
  const related = decide(
    { nodes, pins: [] },
    gestures.relate(MCDTB, nodes, [1, 3], RELATIONS[1]) as Draft,
  );
  const divided = decide(related, gestures.splitAt(MCDTB, related.nodes, [1, 3], 2));
  expect(divided.displaced).toEqual([{ span: [1, 3], children: spans("1 2-3") }]);
  expect(find(divided.nodes, [1, 3])).toEqual(node("1-2 3", "Summary", 2));
});

test("a label that completes a chain makes it one list, and grouping nests it again", () => {
  const nodes = [node("1 2-4", "Sequence"), node("2 3-4", "Summary", 2), node("3 4", "Sequence")];
  const related = gestures.relate(MCDTB, nodes, [2, 4], relation("Sequence"));
  expect(related).toEqual({
    nodes: [node("1 2 3 4", "Sequence")],
    pins: [
      { span: [1, 4], children: spans("1 2 3 4") },
      { span: [1, 4], relation: "Sequence" },
    ],
    merged: [1, 4],
  });
  const nested = gestures.group(MCDTB, related?.nodes ?? [], [3, 4])?.nodes ?? [];
  expect(nested).toEqual([node("1 2 3-4", "Sequence"), node("3 4", "Sequence")]);
  expect(gestures.confirm(nested, [3, 4])?.nodes).toEqual(nested);
});

test("so does a nucleus, and a chain elsewhere stays as it was", () => {
  const nodes = [
    node("1-3 4-6"),
    node("1 2-3"),
    node("2 3", "Joint", 1),
    node("4 5-6"),
    node("5 6"),
  ];
  expect(brackets(gestures.center(MCDTB, nodes, [2, 3], 3)?.nodes ?? [], 6)).toBe(
    "((1 2 3) (4 (5 6)))",
  );
});

test("a range becomes one list, in which a person's own nodes stay whole unless they are lists", () => {
  const own = [node("2-3 4", "Sequence"), node("2 3", "Summary", 2)];
  const nodes = [
    node("1 2-6", "Background", 1),
    node("2-4 5-6", "Summary", 2),
    ...own,
    node("5 6"),
  ];
  const listed = gestures.list(MCDTB, nodes, gestures.itemsOf(MCDTB, own, [2, 6]));
  expect(listed?.nodes).toEqual([nodes[0], node("2-3 4 5 6", "Sequence"), own[1]]);
  expect(listed?.pins).toEqual([{ span: [2, 6], children: spans("2-3 4 5 6") }]);
});
