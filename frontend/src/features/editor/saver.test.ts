import { beforeEach, expect, test, vi } from "vitest";

import { Browser, labels, leadOf, NAME, Server, type Tab } from "./fixtures";
import { describe } from "./saveStatus";

let server: Server;
let browser: Browser;
const wait = (ms = 9000) => vi.advanceTimersByTimeAsync(ms);
const wordsOf = ({ state }: Tab) => describe(state, state.work);
const offersOf = ({ state }: Tab) => state.offers.map((offer) => leadOf(offer.labels));

beforeEach(() => {
  vi.useFakeTimers().clearAllTimers();
  server = new Server();
  browser = new Browser(server);
});

test("quick edits make one revision, and an edit never replaces a submission", async () => {
  const tab = browser.open();
  tab.saver.save(labels("a"));
  tab.saver.save(labels("b"), { submit: true });
  tab.saver.save(labels("c"));
  tab.saver.save(labels("d"));
  await wait();
  expect(server.leads).toEqual(["b!", "d"]);
  expect(wordsOf(tab)).toBe("changed");
  expect(Object.keys(browser.storage)).toEqual([]);
});

test("an edit that is undone needs no new submission, even after a reload", async () => {
  const first = browser.open();
  first.saver.save(labels("a"), { submit: true });
  first.saver.save(labels("b"));
  await wait();
  first.close();
  const tab = browser.open();
  tab.saver.save({ abstract: null, lead: "a", topics: [], nodes: [] });
  await wait();
  expect(wordsOf(tab)).toBe("submitted");
});

test.each(["loses answers", "hangs"] as const)(
  "over a network that %s, a save is repeated, and stored once",
  async (network) => {
    const tab = browser.open(network);
    tab.saver.save(labels("a"));
    await wait(11_000);
    tab.saver.save(labels("b"));
    expect(wordsOf(tab)).toBe("offline");
    tab.network = "up";
    await wait(30_000);
    expect([wordsOf(tab), ...server.leads]).toEqual(["saved", "a", "b"]);
  },
);

test.each([
  ["mine", ["first tab", "second tab"]],
  ["theirs", ["first tab"]],
] as const)("a conflict waits for the choice: %s", async (keep, leads) => {
  const [first, second] = [browser.open(), browser.open()];
  first.saver.save(labels("first tab"));
  second.saver.save(labels("second tab"));
  await wait();
  expect([wordsOf(second), second.shown]).toEqual(["conflict", "second tab"]);
  second.saver.resolve(keep);
  await wait();
  expect(server.leads).toEqual(leads);
  for (const tab of browser.tabs)
    expect([wordsOf(tab), tab.shown]).toEqual(["saved", leads.at(-1)]);
});

test("a refusal shows its reason until the next edit", async () => {
  const tab = browser.open();
  tab.saver.save(labels("invalid"));
  await wait();
  expect(tab.state).toMatchObject({ status: "refused", reason: "invalid" });
  tab.saver.save(labels("mended"));
  await wait();
  expect([tab.state.reason, ...server.leads]).toEqual([undefined, "mended"]);
});

test("a refused submission is saved as a draft, and says why", async () => {
  server.isFull = true;
  const tab = browser.open();
  tab.saver.save(labels("a"), { submit: true });
  await wait();
  expect([wordsOf(tab), tab.state.unsubmitted, ...server.leads]).toEqual(["saved", "full", "a"]);
});

test.each([
  ["an approval", { lock: "reviewed" }],
  ["a new edition", { edition: 2 }],
])("an edit that meets %s stays on offer, and is never sent unasked", async (_, change) => {
  const first = browser.open();
  Object.assign(server, change);
  first.saver.save(labels("late"));
  await wait();
  expect([wordsOf(first), ...offersOf(first)]).toEqual(["closed", "late"]);
  first.close();
  server.lock = null;
  const tab = browser.open();
  await wait();
  expect([server.leads, offersOf(tab)]).toEqual([[], ["late"]]);
});

/** As the first release wrote it. */
function leaveDraft(lead: string, { name = NAME, edition = 1, title = "气象站" } = {}) {
  const queued = { labels: labels(lead), submit: false, prediction: 3, request_id: lead };
  browser.storage.setItem(
    `wenmai.draft.["${name}","a.txt","${title}",${edition}]${lead.length}-22-33-44`,
    JSON.stringify({ base: 0, queue: [{ ...queued, isSent: false }] }),
  );
}

test("of the first release's drafts, one is sent and the others are offered", async () => {
  leaveDraft("a");
  leaveDraft("bb");
  leaveDraft("old text", { edition: 0 });
  leaveDraft("old title", { title: "旧题" });
  leaveDraft("someone else's", { name: "2.7" });
  leaveDraft("a review", { name: "1.7.review" });
  browser.storage.setItem("wenmai.draft.damaged", "{");
  const tab = browser.open();
  expect([tab.shown, ...offersOf(tab)]).toEqual(["a", "bb", "old text", "old title"]);
  await wait();
  expect([wordsOf(tab), ...server.leads]).toEqual(["saved", "a"]);
  expect(tab.state.offers.map((offer) => tab.saver.drafts.fits(offer))).toEqual([
    true,
    false,
    false,
  ]);
});

test("a full storage does not stop a save, and the page does not claim to keep it", async () => {
  leaveDraft("a");
  browser.storage.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
  const tab = browser.open("down");
  await wait();
  expect(tab.state).toMatchObject({ status: "offline", isKept: false });
  expect(Object.keys(browser.storage).join()).toContain("wenmai.draft.");
  tab.network = "up";
  await wait();
  expect([wordsOf(tab), ...server.leads, ...offersOf(tab)]).toEqual(["saved", "a"]);
});

test("a draft from before a change of the scheme is sent as what it is, and not edited on", async () => {
  const tab = browser.open("down");
  tab.saver.save(labels("a"));
  await wait();
  tab.close();
  server.schemeVersion = 1;
  expect(browser.open().state.isRelabelled).toBe(true);
  await wait();
  expect(server.saves.map((save) => save.scheme_version)).toEqual([0]);
  const next = browser.open();
  expect(next.state.isRelabelled).toBe(false);
  server.schemeVersion = 2;
  await next.saver.check();
  expect(next.state.isRelabelled).toBe(true);
});

test("a removed member is told so, with or without an edit, and goes on once let back in", async () => {
  const [editing, reading] = [browser.open(), browser.open()];
  server.isGone = true;
  editing.saver.save(labels("a"));
  await wait();
  await reading.saver.check();
  expect([editing.state.isGone, reading.state.isGone]).toEqual([true, true]);
  expect(offersOf(editing)).toEqual(["a"]);
  server.isGone = false;
  await editing.saver.check();
  expect(editing.state).toMatchObject({ status: "saved", isGone: false });
});
