import { expect, test } from "vitest";

import { changesBetween, isFaulty, rowsOf } from "./metadataRows";

test("only what was edited is sent", () => {
  const before = rowsOf({ 年份: 2031, 作者: ["甲", "乙"], 版面: "一版", 体裁: "消息" });
  const after = [
    ...before.slice(0, 2),
    { key: "版次", value: "一版" },
    { key: "体裁", value: "通讯" },
  ];
  expect(changesBetween(before, [...after, { key: "", value: "" }])).toEqual({
    版面: null,
    版次: "一版",
    体裁: "通讯",
  });
});

test("a row that would be lost is a fault", () => {
  const rows = [
    ["甲", "1"],
    ["甲", "2"],
    ["", "3"],
    ["", ""],
  ].map(([key, value]) => ({ key, value }));
  expect(rows.map((_, at) => isFaulty(rows, at))).toEqual([false, true, true, false]);
});
