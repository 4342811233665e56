import { expect, test } from "vitest";

import { duration, month } from "./time";

test("last month is whole, across a year's end and from a longer month", () => {
  expect(month(1, new Date(2031, 0, 1))).toEqual({ first: "2030-12-01", last: "2030-12-31" });
  expect(month(1, new Date(2032, 2, 31))).toEqual({ first: "2032-02-01", last: "2032-02-29" });
});

test("hours go on past a day", () => {
  expect([59, 3909, 360_000].map(duration)).toEqual(["0:00:59", "1:05:09", "100:00:00"]);
});
