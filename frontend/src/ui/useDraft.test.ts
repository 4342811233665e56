import { beforeEach, expect, test, vi } from "vitest";

import { useDraft } from "./useDraft";

// Each call stands for a fresh render, which has only the storage to go by.
vi.mock("react", () => ({ useMemo: (make) => make(), useSyncExternalStore: (_, read) => read() }));
vi.mock("../api/useUser", () => ({ useUser: () => user }));

let user, stored;
beforeEach(() => {
  user = { id: 1, username: "ann" };
  stored = new Map();
  vi.stubGlobal("localStorage", {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
    removeItem: (key) => stored.delete(key),
  });
});

test("a draft is offered to its author, under its name, until it is cleared", () => {
  useDraft("paste")[1]({ text: "茶" });
  useDraft("paste")[1]((draft) => ({ text: `${draft.text}山` }));
  expect(useDraft("paste")[0]).toEqual({ text: "茶山" });
  expect(useDraft("guideline")[0]).toBeUndefined();
  const [, setAnns] = useDraft("paste");
  user = { id: 2, username: "bo" };
  expect(useDraft("paste")[0]).toBeUndefined();
  setAnns(undefined);
  expect(stored.size).toBe(0);
});

test("a full storage does not stop the typing", () => {
  localStorage.setItem = () => {
    throw new DOMException("", "QuotaExceededError");
  };
  useDraft("long")[1]("茶山");
  expect(useDraft("long")[0]).toBe("茶山");
});
