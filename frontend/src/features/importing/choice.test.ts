import { expect, test } from "vitest";

import { slice } from "../../ui/offsets";
import { adding, dropping } from "../../ui/passages";
import { chosenSentences, type Cutting, joining, splitting } from "./choice";

const TEXT = "首部\n𠮷某来了。他 走了。\n又回来。";
const FOUND: Cutting = {
  passages: [[3, 13]],
  sentences: [
    [0, 2],
    [3, 8],
    [8, 13],
    [14, 18],
  ],
};
const words = (cutting: Cutting) =>
  chosenSentences(TEXT, cutting).map((span) => slice(TEXT, ...span));

test("a passage's edge cuts a sentence, and adding the rest makes it whole again", () => {
  const cut = { ...FOUND, passages: dropping(FOUND.passages, [0, 5]) };
  expect(words(cut)).toEqual(["来了。", "他 走了。"]);
  expect(words({ ...cut, passages: adding(cut.passages, [3, 5]) })).toEqual(words(FOUND));
});

test("a split and a join undo each other", () => {
  const split = splitting(FOUND, 9);
  expect(words(split)).toEqual(["𠮷某来了。", "他", "走了。"]);
  const [, first, second] = chosenSentences(TEXT, split);
  expect(joining(split, first, second)).toEqual(FOUND);
});

test("sentences of two passages can be joined across a line break", () => {
  const both = { ...FOUND, passages: adding(FOUND.passages, [14, 18]) };
  const [, first, second] = chosenSentences(TEXT, both);
  expect(words(joining(both, first, second))).toEqual(["𠮷某来了。", "他 走了。\n又回来。"]);
});
