import { expect, test } from "vitest";

import { meansHead, trimmed } from "./gestures";

test.each([
  ["称", 13, true, true],
  ["生产、销售、运输、储存", 190, true, true],
  ["称", 2, true, false],
  ["盗窃", 0, false, false],
  ["张某盗窃手机一部", 140, true, false],
  ["手机，后", 70, true, false],
])("%s, over %i px, as a plain drag: %s", (words, distance, isDrag, expected) => {
  expect(meansHead({ distance, isDrag }, words)).toBe(expected);
});

test("punctuation at the edges of a selection is left out", () => {
  expect(trimmed("𠮷某“盗窃”，", [2, 7])).toEqual([3, 5]);
  expect(trimmed("𠮷某“盗窃”，", [5, 7])).toBeUndefined();
});
