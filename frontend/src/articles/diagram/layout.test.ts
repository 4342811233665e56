import fc from "fast-check";
import { expect, test } from "vitest";

import { anyTree, node, SEEDED, SIZE, spans } from "../tree/fixtures";
import { leavesOf } from "../tree/leaves";
import { pieces, show } from "../tree/spans";
import type { Node, Span } from "../types";
import { columnOf, openingsOf } from "./columns";
import { clip, GAP, labelX, layOut, LEVEL, MARGIN } from "./layout";

const WIDTH = 100;
const leaves = (size: number) => pieces([], [1, size]);
const lay = (nodes: Node[], rows: Span[], label = 40) =>
  layOut(
    nodes,
    rows.map((span) => ({ span, width: WIDTH })),
    () => label,
  );
const TREE = [node("1 2-4", "Background", 2), node("2 3 4"), node("1-4 5", "Summary", 1)];

test("a span's number stands over its nucleus, or amid its nuclei", () => {
  const { links, leaves: row, floor } = lay(TREE, leaves(5));
  expect(row.map(({ bar }) => bar.left)).toEqual(
    [0, 1, 2, 3, 4].map((at) => MARGIN + at * (WIDTH + GAP)),
  );
  expect(links.map(({ bar }) => [show(bar.span), bar.x, (floor - bar.y) / LEVEL])).toEqual([
    ["1–5", row[2].bar.x, 3],
    ["1–4", row[2].bar.x, 2],
    ["2–4", row[2].bar.x, 1],
  ]);
  // The satellites 1 and 5 are raised to the levels of their nuclei.
  expect(row.map(({ bar }) => (floor - bar.y) / LEVEL)).toEqual([1, 0, 0, 0, 2]);
});

test("in any forest, nothing on a level overlaps, and every label fits its link", () => {
  const cut = fc.nat(3);
  const property = fc.property(
    anyTree,
    cut,
    fc.integer({ min: 20, max: 400 }),
    (tree, cut, label) => {
      const nodes = tree.slice(0, Math.max(tree.length - cut, 0));
      const { links, leaves: row, width } = lay(nodes, leaves(SIZE), label);
      expect(links).toHaveLength(nodes.length);
      const bars = [...links, ...row].map(({ bar }) => bar);
      for (const bar of bars) {
        expect(MARGIN <= bar.left && bar.right <= width - MARGIN + 1e-6 && MARGIN <= bar.y).toBe(
          true,
        );
        const level = bars.filter((other) => other !== bar && other.y === bar.y);
        expect(level.every(({ left, right }) => right < bar.left || bar.right < left)).toBe(true);
      }
      for (const link of links) {
        const [first, last] = [link.children[0], link.children[link.children.length - 1]];
        expect(first.left).toBe(link.bar.left);
        expect(last.right).toBeCloseTo(link.bar.right);
        expect(link.children.every(({ y }) => y === link.bar.ownY + LEVEL)).toBe(true);
        expect(first.x < labelX(link) - label / 2 && labelX(link) + label / 2 < last.x).toBe(true);
      }
    },
  );
  fc.assert(property, SEEDED);
});

test.each([
  ["1 2 3 4", "1–4 2–4"],
  ["1 2-4 5", "1–5 1–4"],
  ["2-4", ""],
  ["3 4", ""],
])("over the columns %s, it draws the nodes %s", (rows, drawn) => {
  const { links, leaves: row } = lay(TREE, spans(rows));
  expect(links.map(({ bar }) => show(bar.span)).join(" ")).toBe(drawn);
  expect(row[0].bar.left).toBe(MARGIN);
});

test("of the deepest tree of 1,000 leaves, a screen holds only a few", () => {
  const chain = leaves(999).map(([at]) => node(`1-${at} ${at + 1}`, "Elaboration", 1));
  const layout = lay(chain, leaves(1000));
  const { floor, width } = layout;
  expect(floor).toBe(MARGIN + 999 * LEVEL);
  const near = clip(layout, { left: 0, right: 1000, top: floor - 500, bottom: floor });
  expect(near.leaves.map(({ bar }) => bar.span[0])).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(near.links.map(({ bar }) => bar.span[1])).toEqual([10, 9, 8, 7, 6, 5, 4, 3, 2]);

  // The root's arc is a hundred screens long, and has its label on each.
  for (const left of [0, 5000, width - 1000]) {
    const x = labelX(layout.links[0], { left, right: left + 1000, top: 0, bottom: 500 });
    expect(left < x && x < left + 1000).toBe(true);
  }
});

test("a column holds its whole text, unless it is shortened or folded", () => {
  const texts = ["雨停了，", "𠮷".repeat(300), "比赛继续。"];
  const row = leavesOf({ paragraphs: texts });
  const [short, long] = spans("1 2").map((span) => columnOf(span, row, false));
  expect([short.lines, long.lines.join("")]).toEqual([[texts[0]], texts[1]]);
  expect(long.width).toBeGreaterThan(short.width);
  for (const cut of [columnOf([2, 2], row, true), columnOf([1, 3], row, false)]) {
    expect(cut.isCut).toBe(true);
    expect(cut.lines.join("")).toMatch(/^.{34}…$/u);
  }
});

test("paragraphs are marked where they open, if there are several and they are not the leaves", () => {
  const paragraphs = ["雨停了，比赛继续。", "观众回来了。"];
  const segments = [
    { paragraph: 1, start: 0, end: 4 },
    { paragraph: 1, start: 4, end: 9 },
    { paragraph: 2, start: 0, end: 6 },
  ];
  const clauses = leavesOf({ paragraphs }, segments);
  expect(Object.fromEntries(openingsOf(clauses))).toEqual({ 1: 1, 3: 2 });
  expect(openingsOf(clauses.slice(0, 2)).size).toBe(0);
  expect(openingsOf(leavesOf({ paragraphs })).size).toBe(0);
});
