// A server and a browser in miniature, for the saver's tests.
import { ApiError } from "../../api/errors";
import type { Labels, Work } from "../../api/types";
import { Drafts } from "./drafts";
import { Saver } from "./saver";
import type { Revision, Save } from "./types";

export const NAME = "1.7";
export const labels = (lead: string): Labels => ({ nodes: [], topics: [], lead, abstract: null });
export const leadOf = (labels: unknown) => (labels as { lead: string }).lead;

export const NETWORKS = ["up", "slow", "down", "loses answers", "hangs"] as const;
export type Network = (typeof NETWORKS)[number];

/** Follows the real server's rules for one person's revisions of one item. */
export class Server {
  saves: Save[] = [];
  submitted: number | null = null;
  lock: Work["lock"] = null;
  edition = 1;
  schemeVersion = 0;
  isFull = false;
  isGone = false;

  get work(): Work {
    const at = (number: number) => this.saves[number - 1]?.labels ?? labels("");
    return {
      source: "a.txt",
      title: "气象站",
      edition: this.edition,
      scheme_version: this.schemeVersion,
      lock: this.lock,
      labels: this.lock ? labels("approved") : at(this.saves.length),
      revision: this.saves.length,
      submitted_revision: this.submitted,
      submitted_labels: this.submitted ? at(this.submitted) : null,
    } as Work;
  }

  get leads() {
    return this.saves.map((save) => leadOf(save.labels) + (save.submit ? "!" : ""));
  }

  store(save: Save, edition = this.edition): Revision {
    if (edition !== this.edition) throw new ApiError("corrected", 409);
    if (leadOf(save.labels).endsWith("invalid")) throw new ApiError("invalid", 400);
    let number = 1 + this.saves.findIndex((other) => other.request_id === save.request_id);
    if (!number) {
      if (this.lock) throw new ApiError("reviewed", 409);
      if (save.submit && this.isFull) throw new ApiError("full", 409);
      if (save.base !== this.saves.length) throw new ApiError("stale", 409);
      number = this.saves.push(save);
      if (save.submit) this.submitted = number;
    }
    return { number, submitted: this.saves[number - 1].submit } as Revision;
  }
}

class Memory {
  [key: string]: unknown;
  getItem(key: string) {
    return this[key] ?? null;
  }
  setItem(key: string, value: string) {
    this[key] = value;
  }
  removeItem(key: string) {
    Reflect.deleteProperty(this, key);
  }
}

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export class Browser {
  storage = new Memory() as unknown as Storage;
  tabs: Tab[] = [];

  constructor(readonly server: Server) {}

  open(network: Network = "up", name = NAME): Tab {
    const tab = new Tab(this, network, name);
    this.tabs.push(tab);
    return tab;
  }
}

export class Tab {
  saver: Saver;
  /** The highest revision that it was told of. */
  heard = 0;

  constructor(
    readonly browser: Browser,
    public network: Network,
    name: string,
  ) {
    const { server, storage } = browser;
    const { work } = server;
    this.saver = new Saver({
      name,
      work,
      drafts: new Drafts(storage),
      send: (save) => this.carry(() => server.store(save, work.edition)),
      look: () => this.carry(() => server.work),
      announce: (revision) => {
        for (const other of browser.tabs.filter((tab) => tab !== this)) {
          other.heard = Math.max(other.heard, revision);
          other.saver.hear(revision);
        }
      },
    });
  }

  get state() {
    return this.saver.getState();
  }

  get shown() {
    return leadOf(this.state.labels ?? this.state.work.labels);
  }

  close() {
    this.saver.stop();
    this.browser.tabs = this.browser.tabs.filter((tab) => tab !== this);
  }

  private async carry<T>(serve: () => T): Promise<T> {
    const { network } = this;
    if (network === "down") throw new ApiError("offline", 0);
    if (this.browser.server.isGone) throw new ApiError("Not found.", 404);
    if (network === "slow") await sleep(700);
    if (network === "hangs") await sleep(25_000); // it arrives long after it was given up
    try {
      return serve();
    } finally {
      if (network === "slow") await sleep(700);
      if (network === "hangs") await new Promise(() => undefined);
      if (network === "loses answers") await Promise.reject(new ApiError("offline", 0));
    }
  }
}
