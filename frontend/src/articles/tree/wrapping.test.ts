import fc from "fast-check";
import { expect, test } from "vitest";

import { SEEDED } from "./fixtures";
import { wrap } from "./wrapping";

test.each([
  "1,234.56",
  "１２．５％",
  "-3.5℃",
  "2024-05-01",
  "08:30",
  "三百二十点五亿",
  "百分之七十八",
  "Wi-Fi",
  "café",
  "“云”，",
])("no line breaks inside %s, wherever it falls", (word) => {
  for (let before = 0; before <= 12; before++) {
    const lines = wrap(`${"茶".repeat(before)}${word}${"茶".repeat(5)}`, 12);
    expect(lines.filter((line) => line.includes(word))).toHaveLength(1);
  }
});

test("lines are filled, and a word that is longer than a line is cut", () => {
  expect(wrap("茶叶产量增长12%，创新高。", 8)).toEqual(["茶叶产量增长", "12%，创新高。"]);
  expect(wrap("见abcdefghij", 4)).toEqual(["见abc", "defg", "hij"]);
});

test("every character is kept, and no line is too long", () => {
  const anyText = fc.string({ unit: fc.constantFrom(..."茶𠮷a1.，“” \n"), size: "medium" });
  const property = fc.property(anyText, (text) => {
    const lines = wrap(text, 6);
    expect(lines.join("")).toBe(text);
    expect(lines.every((line) => [...line].length <= 6)).toBe(true);
  });
  fc.assert(property, SEEDED);
});
