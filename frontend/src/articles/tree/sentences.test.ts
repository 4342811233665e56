import { expect, test } from "vitest";

import cases from "../../../../tests/cases/sentences.json";
import { characters } from "../../ui/offsets";
import { leavesOf } from "./leaves";
import { clausesOf, sentencesOf } from "./sentences";

const unmarked = (text: string) => text.replaceAll(/[|‖]/g, "");

test.each(cases.cuts)("$why", ({ text }) => {
  expect(sentencesOf(unmarked(text))).toEqual(text.split("‖").map(unmarked));
  expect(clausesOf(unmarked(text))).toEqual(text.split(/[|‖]/));
});

test.each(cases.leaves)("$why", ({ text }) => {
  let end = 0;
  const segments = text
    .split(/[|‖]/)
    .map((piece) => ({ paragraph: 1, start: end, end: (end += characters(piece).length) }));
  const leaves = leavesOf({ paragraphs: [unmarked(text)] }, segments);
  const marked = leaves.map((leaf) => leaf.text + (leaf.endsSentence ? "‖" : "|"));
  expect(marked.join("")).toBe(`${text}‖`);
});
