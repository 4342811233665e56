import { expect, test } from "vitest";

import shared from "../../../../tests/cases/summaries.json";
import type { TreeLabels } from "../types";
import { changedText } from "./changes";
import { MCDTB } from "./fixtures";
import { confirming, fieldsOf, isDisputed, isUnconfirmed, suggest, withText } from "./summary";

const TOPICS = [..."甲乙丙丁戊"];
const over = (nodes: TreeLabels["nodes"]): TreeLabels => ({
  nodes,
  topics: TOPICS.map(() => null),
  lead: null,
  abstract: null,
});
const suggested = (labels: TreeLabels) => suggest(MCDTB, labels, TOPICS);
const unconfirmed = (labels: TreeLabels) =>
  fieldsOf(labels).filter((field) => isUnconfirmed(labels, suggested(labels), field));

test.each(shared.cases)("$why", ({ nodes, lead, abstract }) => {
  expect(suggested(over(nodes))).toEqual({ topics: TOPICS, lead, abstract });
});

test("a confirmation holds until its suggestion changes, and a written text needs none", () => {
  const start = over(shared.cases[0].nodes);
  const some = { ...start, ...confirming(start, suggested(start), [2, 4, "lead", "abstract"]) };
  expect(unconfirmed(start)).toHaveLength(7);
  expect(unconfirmed(some)).toEqual([1, 3, 5]);
  expect(changedText(start, some)).toBe(2);
  expect(unconfirmed({ ...some, ...withText(some, 3, "己") })).toEqual([1, 5, "abstract"]);
  expect(unconfirmed({ ...some, nodes: shared.cases[2].nodes })).toContain("lead");
});

test("a model's text is suggested first, and is disputed only once it is confirmed", () => {
  const plain = over(shared.cases[0].nodes);
  const drafted = { ...plain, suggested: { ...withText(plain, 1, "己"), abstract: "庚" } };
  expect(suggested(drafted)).toEqual({ topics: [..."己乙丙丁戊"], lead: "己", abstract: "庚" });
  const [ours, theirs] = [plain, drafted].map((one) => ({
    ...one,
    ...confirming(one, suggested(one), [1]),
  }));
  expect([isDisputed([ours, drafted], 1), isDisputed([ours, theirs], 1)]).toEqual([false, true]);
});
