import fc from "fast-check";
import { expect, test } from "vitest";

import { edited, type History, redone, undone } from "../../features/editor/undoHistory";
import type { Node, Relation, Span } from "../types";
import { anyTree, brackets, expectValid, node, SEEDED, SIZE, spans } from "./fixtures";
import * as gestures from "./gestures";
import { decide, type Draft, holdsIn, pinsBeyond } from "./pins";
import { find, holds, pieces, spanOf } from "./spans";

const RELATIONS = [
  { name: "Sequence", usual_center: 3 },
  { name: "Summary", usual_center: 2 },
] as Relation[];

const crosses = (a: Span, b: Span) => a[0] <= b[1] && b[0] <= a[1] && !holds(a, b) && !holds(b, a);

/** The gesture that three numbers pick out of all that the editor offers on this tree. */
function gesture(nodes: Node[], [kind, a, b]: number[]): Draft | undefined {
  const span = spanOf(nodes[a % nodes.length]);
  const subtree = [...nodes.map(spanOf), ...pieces([], [1, SIZE])][a % (nodes.length + SIZE)];
  const near = ([-1, 1] as const).flatMap((way) => gestures.neighbours(nodes, subtree, way, SIZE));
  const range = [1 + (a % SIZE), 1 + (b % SIZE)].toSorted();
  const offered = [
    () => gestures.group(nodes, range),
    () => gestures.splitAt(nodes, span, span[0] + (b % (span[1] - span[0]))),
    () => (near.length ? gestures.move(nodes, subtree, near[b % near.length]) : undefined),
    () => gestures.dissolve(nodes, span, SIZE),
    () => gestures.relate(nodes, span, RELATIONS[b % 2]),
    () => gestures.center(nodes, span, 1 + (b % 3)),
    () => gestures.flip(nodes, span),
    () => gestures.confirm(nodes, span),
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
  expect(brackets(gestures.move(nodes, [2, 2], [3, 4]).nodes, 5)).toBe("(1 ((2 (3 4)) 5))");
  expect(brackets(gestures.move(nodes, [3, 4], [2, 2]).nodes, 5)).toBe("((1 (2 (3 4))) 5)");
});

test("a pinned relation outlasts a new division of its node", () => {
  const nodes = [node("1 2-3"), node("2 3")];
  const related = decide(
    { nodes, pins: [] },
    gestures.relate(nodes, [1, 3], RELATIONS[1]) as Draft,
  );
  const divided = decide(related, gestures.splitAt(related.nodes, [1, 3], 2));
  expect(divided.displaced).toEqual([{ span: [1, 3], children: spans("1 2-3") }]);
  expect(find(divided.nodes, [1, 3])).toEqual(node("1-2 3", "Summary", 2));
});
