import { beforeEach, expect, test, vi } from "vitest";

import { ApiError } from "./errors";
import { IdempotencyKeys } from "./idempotency";

let keys;
beforeEach(() => {
  vi.useFakeTimers();
  keys = new IdempotencyKeys();
});

test("a double click is one request, however slow or quick the server is", () => {
  const first = keys.begin({ name: "v1" });
  vi.advanceTimersByTime(5000);
  expect(keys.begin({ name: "v1" })).toBeUndefined();
  keys.end();
  expect(keys.begin({ name: "v1" })).toSatisfy((key) => key && key !== first);
  keys.end();
  vi.advanceTimersByTime(200);
  expect(keys.begin({ name: "" })).toBeUndefined();
});

test("a quick click on another button is not dropped", () => {
  keys.begin({ action: "assign" }, "assign");
  keys.end();
  expect(keys.begin({ action: "unflag" }, "unflag")).toBeDefined();
});

test.each([
  [0, "v1", true],
  [504, "v1", true],
  [0, "v2", false],
  [400, "v1", false],
])("after status %i, sending %s repeats the key: %s", (status, name, repeats) => {
  const first = keys.begin({ name: "v1" });
  keys.end(new ApiError("", status));
  const second = keys.begin({ name });
  expect(second).toBeDefined();
  expect(second === first).toBe(repeats);
});
