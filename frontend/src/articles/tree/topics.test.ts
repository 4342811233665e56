import { expect, test } from "vitest";

import { clausesOf } from "./sentences";
import { pickedIn, toggled } from "./topics";

const CLAUSES = clausesOf("据介绍，大桥今天通车，全长九百米。两岸居民说：“方便了！”（完）");
const after = (topic: string, ...clicks: number[]) =>
  clicks.reduce((text, at) => toggled(CLAUSES, text, at), topic);

test("clauses join in the paragraph's order, and end as a sentence", () => {
  expect(after("", 1)).toBe("大桥今天通车。");
  expect(after("", 2, 0, 1)).toBe("据介绍，大桥今天通车，全长九百米。");
  expect(after("据介绍，大桥今天通车，全长九百米。", 0, 2)).toBe("大桥今天通车。");
  expect(after("", 1, 1)).toBe("");
  expect(pickedIn(CLAUSES, "大桥今天通车。")).toEqual({ picked: [1], isVerbatim: true });
});

test("a click keeps what was typed", () => {
  const typed = "青禾大桥通车，全长九百米。";
  expect(pickedIn(CLAUSES, typed)).toEqual({ picked: [-1, 2], isVerbatim: false });
  expect(after(typed, 2)).toBe("青禾大桥通车。");
  expect(after(typed, 3)).toBe("青禾大桥通车，全长九百米。两岸居民说。");
});
