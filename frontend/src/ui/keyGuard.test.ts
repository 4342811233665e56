import { beforeEach, expect, test } from "vitest";

import { KeyGuard } from "./keyGuard";

let guard: KeyGuard;
function acts(key: string, at: number) {
  guard.press(key);
  return !guard.isHeld(at) && !guard.isEcho(at);
}

beforeEach(() => {
  guard = new KeyGuard();
});

test("the key that brought a sentence waits until it is seen", () => {
  expect(acts("Enter", 0)).toBe(true);
  guard.show(10, 250);
  expect([acts("Enter", 120), acts("Enter", 240), acts("Enter", 270)]).toEqual([
    false,
    false,
    true,
  ]);
});

test("any other key acts at once, and so does the first after it", () => {
  acts("Enter", 0);
  guard.show(10, 250);
  expect([acts("2", 20), acts("2", 30), acts("Enter", 40)]).toEqual([true, true, true]);
});

test("however long the next item takes, nothing that is pressed meanwhile acts on either", () => {
  acts("a", 0);
  guard.hold();
  expect([acts("a", 150), acts("1", 2000)]).toEqual([false, false]);
  guard.release(3000);
  guard.show(3000, 700);
  guard.show(3000, 250); // its first sentence
  expect([acts("A", 3600), acts("g", 2990), acts("a", 3701)]).toEqual([false, false, true]);
});
