import { beforeEach, expect, test, vi } from "vitest";

import { ApiError } from "../../api/errors";
import type { Labels, Work } from "../../api/types";
import { Saver } from "./saver";
import type { Revision, Save } from "./types";

const labels = (lead: string): Labels => ({ nodes: [], topics: [], lead, abstract: null });
const leadOf = (save: Save) => (save.labels as Labels).lead;

/** Follows the server's rules for revisions, over a network that can fail. */
class Server {
  saves: Save[] = [];
  network: "up" | "down" | "loses answers" = "up";

  send = async (save: Save) => {
    if (this.network === "down") throw new ApiError("offline", 0);
    if (leadOf(save) === "invalid") throw new ApiError("the reason", 400);
    let number = 1 + this.saves.findIndex((other) => other.request_id === save.request_id);
    if (!number && save.base !== this.saves.length) throw new ApiError("stale", 409);
    number ||= this.saves.push(save);
    if (this.network === "loses answers") throw new ApiError("offline", 0);
    return { number, submitted: save.submit } as Revision;
  };

  get leads() {
    return this.saves.map((save) => leadOf(save) + (save.submit ? "!" : ""));
  }
}

class Memory {
  [key: string]: unknown;
  getItem(key: string) {
    return this[key];
  }
  setItem(key: string, value: string) {
    this[key] = value;
  }
  removeItem(key: string) {
    Reflect.deleteProperty(this, key);
  }
}

let server: Server;
let storage: Storage;
const current = () => ({ revision: server.saves.length, submitted_revision: null }) as Work;
const open = () => new Saver({ work: current(), send: server.send, storage, prefix: "draft." });
const wait = () => vi.advanceTimersByTimeAsync(10_000);

beforeEach(() => {
  vi.useFakeTimers().clearAllTimers();
  server = new Server();
  storage = new Memory() as unknown as Storage;
});

test("quick edits make one revision, and an edit never replaces a submission", async () => {
  const saver = open();
  saver.save(labels("a"));
  saver.save(labels("b"), { submit: true });
  saver.save(labels("c"));
  saver.save(labels("d"));
  await wait();
  expect(server.leads).toEqual(["b!", "d"]);
  expect(saver.getState()).toMatchObject({ status: "saved", revision: 2, submittedRevision: 1 });
  expect(Object.keys(storage)).toEqual([]);
});

test("a save whose answer was lost is repeated, and stored once", async () => {
  const saver = open();
  server.network = "loses answers";
  saver.save(labels("a"));
  await wait();
  saver.save(labels("b"));
  expect(saver.getState().status).toBe("offline");
  server.network = "up";
  await wait();
  expect(server.leads).toEqual(["a", "b"]);
});

test("the next visit sends what the last one could not", async () => {
  server.network = "down";
  const first = open();
  first.save(labels("a"));
  await first.retire();
  server.network = "up";
  expect(open().getState().labels).toEqual(labels("a"));
  await wait();
  expect(server.leads).toEqual(["a"]);
});

test.each([
  ["mine", ["first tab", "second tab"]],
  ["theirs", ["first tab"]],
] as const)("a conflict waits for the choice: %s", async (keep, leads) => {
  const [first, second] = [open(), open()];
  first.save(labels("first tab"));
  second.save(labels("second tab"));
  await wait();
  expect(second.getState()).toMatchObject({ status: "conflict", labels: labels("second tab") });
  expect(Object.keys(storage)).toHaveLength(1);
  second.resolve({ ...current(), labels: labels("first tab") }, keep);
  await wait();
  expect(server.leads).toEqual(leads);
  expect(second.getState()).toMatchObject({ status: "saved", labels: { lead: leads.at(-1) } });
});

test("a refusal shows its reason until the next edit", async () => {
  const saver = open();
  saver.save(labels("invalid"), { submit: true });
  await wait();
  expect(saver.getState()).toMatchObject({ status: "refused", reason: "the reason" });
  saver.save(labels("mended"));
  await wait();
  expect(server.leads).toEqual(["mended"]);
});
