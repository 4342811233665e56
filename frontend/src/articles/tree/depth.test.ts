// A tree may be as deep as it is long.
import { expect, test } from "vitest";

import { layOut } from "../diagram/layout";
import { regions, take } from "./differences";
import { MCDTB, node } from "./fixtures";
import { MAX_SEGMENTS as SIZE, mergeAll } from "./segmenting";
import { pieces } from "./spans";
import { suggest } from "./summary";

const gaps = Array.from({ length: SIZE - 1 }, (_, at) => at + 1);
const left = gaps.map((gap) => node(`1-${gap} ${gap + 1}`, "Elaboration", 1)).reverse();
const right = gaps.map((gap) => node(`${gap} ${gap + 1}-${SIZE}`, "Summary", 2));
const leaves = pieces([], [1, SIZE]);

test.each([
  { way: "left", own: left, other: right, lead: "1" },
  { way: "right", own: right, other: left, lead: `${SIZE}` },
])("a $way-branching tree is compared, drawn, summarised and merged", ({ own, other, lead }) => {
  const [region, ...others] = regions([own, other]);
  expect([region.parts, region.sides, others]).toEqual([leaves, [own, other], []]);
  expect(take(MCDTB, own, region, other)).toEqual(other);

  const columns = leaves.map((span) => ({ span, width: 100 }));
  expect(layOut(own, columns, () => 50).links).toHaveLength(SIZE - 1);

  const labels = { nodes: own, topics: leaves.map(() => null), lead: null, abstract: null };
  const topics = leaves.map(([number]) => `${number}`);
  expect(suggest(MCDTB, labels, topics).lead).toBe(lead);

  const segments = leaves.map(([end]) => ({ paragraph: 1, start: end - 1, end }));
  expect(mergeAll({ nodes: own, pins: [], segments }, [1, SIZE]).segments).toHaveLength(1);
});
