import { expect, test } from "vitest";

import scheme from "../../../inference/schemes/heads.json";
import cases from "../../../tests/cases/head_patterns.json";
import { canBeHead, patternByForm } from "./forms";

test.each(cases.patterns)("$word is $pattern: $why", ({ word, pattern }) => {
  expect(patternByForm(word, scheme)).toBe(pattern);
});

test.each(cases.heads)("whether $word can be a head", ({ word, can_be_head }) => {
  expect(canBeHead(word)).toBe(can_be_head);
});
