import { expect, test } from "vitest";

import { nextStep } from "./nextStep";

const counts = { new: 0, predicted: 0, started: 0, disputed: 0, finished: 3 };
const idle = { returned: 0, disputed: 0, proposed: 0, held: 0, has_more: false, flagged: 0 };
const step = (toDo: Partial<typeof idle>, is_admin = true, started = 0) =>
  nextStep({ counts: { ...counts, started }, is_admin }, { ...idle, ...toDo });

test("what a colleague waits for comes before new work", () => {
  const later = { has_more: true, flagged: 1 };
  expect(step({ ...later, held: 1, proposed: 1, returned: 1 })).toBe("returned");
  expect(step({ ...later, held: 1, proposed: 1 })).toBe("review");
  expect(step({ ...later, held: 1 })).toBe("held");
  expect(step(later)).toBe("free");
});

test("only an admin is sent to release, and only once all is finished", () => {
  expect([step({}), step({}, false), step({}, true, 1)]).toEqual(["release", "nothing", "nothing"]);
});
