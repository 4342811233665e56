// Random stories of one person in several tabs. After every move, no edit is lost and no tab lies.
import fc from "fast-check";
import { expect, test, vi } from "vitest";

import { Drafts } from "./drafts";
import { Browser, labels, leadOf, NETWORKS, Server, type Tab } from "./fixtures";
import { describe } from "./saveStatus";

const LONG_ENOUGH_MS = 200_000;
const wait = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const marksIn = (lead: string) => lead.match(/<\d+>/g) ?? [];
const wordsOf = (tab: Tab) => describe(tab.state, tab.state.work);
const claimsSaved = (tab: Tab) => tab.state.status === "saved";

/** Each edit adds a mark to the labels that it was made on, so it can be traced anywhere. */
class Story {
  server = new Server();
  browser = new Browser(this.server);
  /** The edits that their author has not chosen to give up. */
  owed = new Set<string>();
  count = 0;

  mark(): string {
    return `<${++this.count}>`;
  }

  edit(tab: Tab, { submit = false, suffix = "" } = {}) {
    if (tab.state.status === "closed") return;
    const mark = this.mark();
    this.owed.add(mark);
    tab.saver.save(labels(tab.shown + mark + suffix), { submit });
  }

  giveUp(lead: string) {
    for (const mark of marksIn(lead)) this.owed.delete(mark);
  }

  open(like?: Tab) {
    const tab = this.browser.open(like?.network);
    this.expectAllOnOffer(tab);
  }

  /** The marks that the server has, with these others. */
  lost(elsewhere: string[]): string[] {
    const all = [...this.server.leads, ...elsewhere].join();
    return [...this.owed].filter((mark) => !all.includes(mark));
  }

  /** The first rule, even if every tab were to die now. */
  expectNothingLost() {
    const drafts = new Drafts(this.browser.storage).list();
    expect(this.lost(drafts.map((draft) => leadOf(draft.labels)))).toEqual([]);
  }

  expectAllOnOffer(tab: Tab) {
    const offered = tab.state.offers.map((offer) => leadOf(offer.labels));
    expect(this.lost([tab.shown, ...offered])).toEqual([]);
  }

  /** The second rule, as far as a tab can know. */
  expectTrueWords(tab: Tab) {
    if (!claimsSaved(tab)) return;
    const at = (number: number | null) =>
      leadOf(this.server.saves[(number ?? 0) - 1]?.labels ?? {});
    const { revision, submittedRevision } = tab.state;
    expect(tab.shown).toBe(at(revision) ?? "");
    expect(revision).toBeGreaterThanOrEqual(tab.heard);
    expect(wordsOf(tab) === "submitted").toBe(tab.shown === at(submittedRevision));
  }

  /** The second rule, for a tab that has just asked. */
  expectUpToDate(tab: Tab) {
    if (!claimsSaved(tab)) return;
    const { work } = this.server;
    expect([tab.shown, tab.state.work.edition]).toEqual([leadOf(work.labels), work.edition]);
    expect(wordsOf(tab) === "submitted").toBe(tab.shown === leadOf(work.submitted_labels ?? {}));
  }

  /** An outage ends, and with it every word about it. */
  async heal() {
    const { tabs } = this.browser;
    for (const tab of tabs) tab.network = "up";
    await wait(LONG_ENOUGH_MS);
    for (const tab of tabs) {
      expect(["saved", "conflict", "refused", "closed"]).toContain(tab.state.status);
      await tab.saver.check();
      this.expectUpToDate(tab);
    }
  }
}

type Act = (story: Story, tab: Tab, choice: number) => unknown;

/** Each move, with how often it comes. */
const ACTS: Record<string, [number, Act]> = {
  edit: [8, (story, tab) => story.edit(tab)],
  editBadly: [1, (story, tab) => story.edit(tab, { suffix: "invalid" })],
  submit: [3, (story, tab) => story.edit(tab, { submit: true })],
  undoToSubmitted: [
    1,
    (story, { saver, state, shown }) => {
      if (!state.submittedLabels || state.status === "closed") return;
      story.giveUp(shown);
      saver.save(state.submittedLabels);
    },
  ],
  wait: [8, (_, __, choice) => wait([100, 500, 1000, 4000, 12_000][choice])],
  network: [4, (_, tab, choice) => (tab.network = NETWORKS[choice])],
  openTab: [3, (story, tab) => story.browser.tabs.length < 3 && story.open(tab)],
  closeTab: [1, (story, tab) => story.browser.tabs.length > 1 && tab.close()],
  reload: [3, (story, tab) => (tab.close(), story.open(tab))],
  comeBack: [
    3,
    async (story, tab) => {
      const checking = tab.saver.check();
      if (tab.network !== "up" || !claimsSaved(tab)) return;
      await checking;
      story.expectUpToDate(tab);
    },
  ],
  keepMine: [2, (_, tab) => tab.saver.resolve("mine")],
  keepTheirs: [
    2,
    (story, tab) => {
      if (tab.state.status === "conflict") story.giveUp(tab.shown);
      tab.saver.resolve("theirs");
    },
  ],
  retry: [1, (_, tab) => tab.saver.retry()],
  useOffer: [
    2,
    (story, { saver, state, shown }) => {
      const offer = state.offers.find((offer) => saver.drafts.fits(offer));
      if (!offer || state.status === "closed") return;
      story.giveUp(shown);
      saver.save(offer.labels);
      saver.discard(offer);
    },
  ],
  discardOffer: [
    1,
    (story, { saver, state }) => {
      if (!state.offers.length) return;
      story.giveUp(leadOf(state.offers[0].labels));
      saver.discard(state.offers[0]);
    },
  ],
  saveOnAnotherDevice: [
    2,
    (story, _, choice) => {
      const { server } = story;
      const [mark, submit] = [story.mark(), choice === 0 && !server.isFull];
      const save = { base: server.saves.length, request_id: mark, labels: labels(mark), submit };
      if (!server.lock) server.store(save);
    },
  ],
  approve: [1, ({ server }) => server.submitted && (server.lock = "reviewed")],
  sendBack: [1, ({ server }) => Object.assign(server, { lock: null, submitted: null })],
  fill: [1, ({ server }) => (server.isFull = !server.isFull)],
  correctText: [1, ({ server }, _, choice) => choice === 0 && server.edition++],
  heal: [1, (story) => story.heal()],
};

const move = fc.tuple(
  fc.oneof(
    ...Object.entries(ACTS).map(([name, [weight]]) => ({ weight, arbitrary: fc.constant(name) })),
  ),
  fc.nat(2),
  fc.nat(4),
);

test("no edit is lost, and every tab's words are true", { timeout: 120_000 }, async () => {
  const seen = new Set<string>();
  const stories = fc.asyncProperty(
    fc.array(move, { maxLength: 60, size: "max" }),
    async (moves) => {
      vi.useFakeTimers({ now: 1e12 }).clearAllTimers();
      const story = new Story();
      story.open();
      for (const [name, which, choice] of moves) {
        const { tabs } = story.browser;
        await ACTS[name][1](story, tabs[which % tabs.length], choice);
        story.expectNothingLost();
        for (const tab of story.browser.tabs) {
          story.expectTrueWords(tab);
          seen.add(wordsOf(tab));
        }
      }
      await story.heal();
      story.open();
    },
  );
  await fc.assert(stories, { seed: 1, numRuns: 500 });
  expect([...seen].sort().join(" ")).toBe(
    "changed checking closed conflict offline refused saved saving submitted untouched",
  );
});
