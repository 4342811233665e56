// What the tests of trees share.
import fc from "fast-check";
import { expect } from "vitest";

import mcdtb from "../../../../inference/schemes/mcdtb.json";
import type { Scheme } from "../../api/types";
import type { Node, Relation, Span } from "../types";
import { type Branch, find, holds, pieces, spanOf } from "./spans";

export const SIZE = 8;
export const SEEDED = { seed: 1, numRuns: 150 };

export const MCDTB = mcdtb as Scheme;
export const relation = (name: string) => MCDTB.labels.find((one) => one.name === name) as Relation;

/** MCDTB's scheme, were these its n-ary relations. */
export const withLists = (nary: string[]): Scheme => ({
  ...MCDTB,
  labels: MCDTB.labels.map((label) => ({ ...label, is_nary: nary.includes(label.name) })),
  default_list: nary[0] ?? null,
});

const LISTS = ["Joint", "Sequence"];
const RELATIONS = [...LISTS, "Elaboration", "Summary"];

/** "1 2-3" is the spans 1–1 and 2–3. */
export const spans = (text: string): Span[] =>
  text.split(" ").map((span) => [Number(span.split("-")[0]), Number(span.split("-").at(-1))]);

export const node = (children: string, relation = "Joint", center = 3): Node => ({
  children: spans(children),
  relation,
  center,
});

export function brackets(branches: Branch[], size: number): string {
  const draw = (span: Span): string => {
    const branch = find(branches, span);
    return branch ? `(${branch.children.map(draw).join(" ")})` : `${span[0]}`;
  };
  return pieces(branches, [1, size]).map(draw).join(" ");
}

/** Any valid tree over SIZE paragraphs. */
export const anyTree = fc.infiniteStream(fc.noBias(fc.nat())).map((numbers) => {
  const below = (limit: number) => numbers.next().value % limit;
  const units: Span[] = Array.from({ length: SIZE }, (_, at) => [at + 1, at + 1]);
  const nodes: Node[] = [];
  while (units.length > 1) {
    const start = below(units.length - 1);
    const children = units.slice(start, start + (below(4) ? 2 : 3 + below(3)));
    const isList = children.length > 2;
    const relation = RELATIONS[below(isList ? LISTS.length : RELATIONS.length)];
    nodes.push({ children, relation, center: isList ? 3 : 1 + below(3) });
    units.splice(start, children.length, spanOf({ children }));
  }
  return nodes;
});

/** The server's rules. */
export function expectValid(nodes: Node[], { complete = true } = {}): void {
  for (const each of nodes) {
    const others = nodes.filter((other) => other !== each);
    const [first, last] = spanOf(each);
    expect(each.children.length).toBeGreaterThan(1);
    expect(each.children).toEqual(pieces(others, [first, last]));
    if (each.children.length > 2) expect(LISTS.includes(each.relation) && each.center).toBe(3);
    for (const other of others.map(spanOf)) {
      const isNested = holds(other, [first, last]) || holds([first, last], other);
      expect(isNested || other[1] < first || last < other[0]).toBe(true);
    }
  }
  if (complete) expect(find(nodes, [1, SIZE])).toBeDefined();
}
