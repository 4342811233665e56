import { replaceEqualDeep } from "@tanstack/react-query";

import { ApiError } from "../../api/errors";
import { randomId } from "../../api/randomId";
import type { Labels, Work } from "../../api/types";
import {
  type Draft,
  type Drafts,
  isAbandoned,
  newKey,
  type Queued,
  type StoredDraft,
} from "./drafts";
import { sameLabels } from "./sameLabels";
import { allowsDrafts, isSending, type Move, MOVES, type Status } from "./saverStates";
import type { Revision, Save } from "./types";

const PAUSE_MS = 400;
const RETRY_MS = 3000;
const FIRST_LIMIT_MS = 10_000;
const LAST_LIMIT_MS = 80_000;

export interface SaverState {
  status: Status;
  /** The server's words for the status, if it gave any. */
  reason?: string;
  /** Why the last submission was not taken. */
  unsubmitted?: string;
  /** The item as it was last seen, in the edition that was opened. */
  work: Work;
  /** Its text has a newer edition. */
  isOutdated: boolean;
  /** Labels have been renamed or the like since those in the editor were made. */
  isRelabelled: boolean;
  /** It has been deleted, or the person is no longer in its project. */
  isGone?: boolean;
  /** Absent while the labels are those that it opened with. */
  labels?: Labels;
  /** The labels that gave way to a version saved elsewhere. */
  replaced?: Labels;
  suggestions?: Work["suggestions"];
  revision: number;
  submittedRevision: number | null;
  /** What counts as finished: this person's submission, or else imported labels. */
  submittedLabels: Labels | null;
  /** Whether what is unsent will outlive the tab. */
  isKept: boolean;
  /** This person's other unsent drafts of the item. */
  offers: StoredDraft[];
}

interface Options {
  /** Whose work on which item this is. */
  name: string;
  work: Work;
  drafts: Drafts;
  send: (save: Save, signal: AbortSignal) => Promise<Revision>;
  look: (signal: AbortSignal) => Promise<Work>;
  /** Tells the browser's other tabs of a new revision. */
  announce: (revision: number) => void;
  /** If off, a submission left unsent by an earlier visit is saved as a draft. */
  resubmits?: boolean;
}

const standingOf = (work: Work) => ({
  revision: work.revision,
  submittedRevision: work.submitted_revision,
  submittedLabels: work.imported ? work.labels : work.submitted_labels,
});

const isRefusal = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.isRefusal && error.status !== 408 && error.status !== 429;

/** One visit to an item. It sends edits in order, and keeps a draft until the server has them. */
export class Saver {
  readonly name: string;
  private state: SaverState;
  private queue: Queued[] = [];
  private key: string;
  private editedAt?: number;
  /** The labels of the revision that the queue builds on. */
  private held: Labels;
  /** The highest revision that another tab has announced. */
  private announced = 0;
  /** A repeated save gets its first answer, which says nothing of what came after it. */
  private hasRepeated = false;
  /** Counts requests and edits, so that a look that they overtook is ignored. */
  private turn = 0;
  private limit = FIRST_LIMIT_MS;
  private isStopped = false;
  private readonly listeners = new Set<() => void>();
  private timer?: ReturnType<typeof setTimeout>;
  private sending?: Promise<void>;

  constructor(private readonly options: Options) {
    const { name, work } = options;
    this.name = name;
    this.key = newKey(name, work);
    this.held = work.labels;
    this.state = {
      status: this.isClosed(work) ? "closed" : "saved",
      work,
      isOutdated: false,
      isRelabelled: false,
      isKept: true,
      offers: [],
      ...standingOf(work),
    };
    const left = this.otherDrafts().filter((draft) => this.fits(draft) && !draft.isSetAside);
    const chosen = left.find(({ base }) => base === work.revision) ?? left.at(0);
    if (chosen) this.adopt(chosen);
    this.findOffers({ isOpening: true });
  }

  /** The item as it was when the visit began. */
  get opened(): Work {
    return this.options.work;
  }

  readonly getState = (): SaverState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  save(labels: Labels, { submit = false, prediction = null as number | null } = {}): void {
    const last = this.queue.at(-1);
    if (submit && last?.submit && sameLabels(last.labels, labels)) return this.retry();
    if (last && !last.isSent && !last.submit) this.queue.pop();
    const { scheme_version } = this.options.work;
    const request_id = randomId();
    this.queue.push({ labels, submit, prediction, scheme_version, request_id, isSent: false });
    this.editedAt = Date.now();
    this.turn++;
    this.move("edit", { labels, replaced: undefined, ...(submit && { unsubmitted: undefined }) });
    this.later(submit ? 0 : PAUSE_MS);
  }

  /** Send what is waiting now. Resolves once that has succeeded or failed. */
  flush(): Promise<void> {
    if (!isSending(this.state.status)) return Promise.resolve();
    clearTimeout(this.timer);
    return (this.sending ??= this.drain().finally(() => (this.sending = undefined)));
  }

  /** Ask how the item stands. With nothing unsent, a version saved elsewhere is taken over. */
  async check(): Promise<void> {
    const turn = ++this.turn;
    const answer = await this.ask(this.options.look).catch((error: Error) => error);
    if (this.isStopped) return;
    if (turn === this.turn) this.see(answer);
    this.findOffers();
    if (this.state.status === "checking") this.later(RETRY_MS);
  }

  /** Another tab has saved this revision. */
  hear(revision: number): void {
    this.announced = Math.max(this.announced, revision);
    if (revision <= this.state.revision || this.queue.length) return;
    if (this.state.status !== "closed") this.move("doubt");
    void this.check();
  }

  /** End a conflict. */
  resolve(keep: "mine" | "theirs"): void {
    const { status, work, labels } = this.state;
    if (status !== "conflict") return;
    if (keep === "mine") {
      this.rebase(work);
    } else {
      this.queue = [];
      this.move("yield", { ...this.follow(work), replaced: labels, unsubmitted: undefined });
    }
    this.later(0);
  }

  /** Send a refused save again. */
  retry(): void {
    if (this.state.status !== "refused") return;
    this.move("retry");
    this.later(0);
  }

  /** Whether a draft is surely for the text as it was opened. Any other is only offered. */
  fits(draft: StoredDraft): boolean {
    const { work } = this.options;
    return (["edition", "source", "title"] as const).every((key) => draft[key] === work[key]);
  }

  /** Whether this is the draft that it is sending. */
  owns({ key }: StoredDraft): boolean {
    return key === this.key;
  }

  discard(offer: StoredDraft): void {
    this.options.drafts.discard(offer);
    this.findOffers();
  }

  /** Leave whatever is unsent to the next Saver of this item. */
  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private async drain(): Promise<void> {
    while (isSending(this.state.status) && !this.isStopped) {
      const head = this.queue[0];
      const { isSent, ...save } = head;
      const body = { ...save, base: this.state.revision };
      this.hasRepeated ||= isSent;
      head.isSent = true;
      this.update({});
      try {
        const saved = await this.ask((signal) => this.options.send(body, signal));
        if (!this.isStopped) this.confirm(saved);
      } catch (error) {
        // What a refusal means depends on how the item stands.
        const answer = isRefusal(error)
          ? await this.ask(this.options.look).catch((failure: Error) => failure)
          : (error as Error);
        if (this.isStopped) return;
        if (answer instanceof Error && !isRefusal(answer)) {
          const hasWords = answer instanceof ApiError && answer.status > 0;
          this.move("unanswered", { reason: hasWords ? answer.message : undefined });
          return this.later(RETRY_MS);
        }
        this.turn++;
        this.refuse(error as ApiError, answer);
      }
    }
  }

  private confirm({ number, submitted, suggestions }: Revision): void {
    this.held = (this.queue.shift() as Queued).labels;
    this.turn++;
    this.move("stored", {
      revision: number,
      suggestions,
      ...(submitted && { submittedRevision: number, submittedLabels: this.held }),
    });
    this.options.announce(number);
    if (!this.queue.length) this.finish();
  }

  private finish(): void {
    const isInDoubt = this.hasRepeated || this.announced > this.state.revision;
    this.hasRepeated = false;
    this.move(isInDoubt ? "doubt" : "emptied");
    if (isInDoubt) this.later(0);
    if (this.state.offers.length) this.findOffers();
  }

  private refuse({ status, message: reason }: ApiError, theirs: Work | ApiError): void {
    if (theirs instanceof ApiError) {
      if (theirs.status === 401) return this.move("refusal", { reason });
      return this.close(reason, { isGone: theirs.status === 404 });
    }
    this.note(theirs);
    if (this.isClosed(theirs)) return this.close(reason);
    if (status === 409 && theirs.revision !== this.state.revision) {
      const agrees = sameLabels(theirs.labels, this.queue[this.queue.length - 1].labels);
      return agrees ? this.rebase(theirs) : this.move("stale");
    }
    if (status !== 400 && status !== 409) return this.move("refusal", { reason });
    // The save itself is at fault. A submission may still do as a draft, and a later edit holds
    // all that this one did.
    const [head] = this.queue;
    const isNeedless = this.queue.length > 1 || sameLabels(head.labels, this.held);
    if (isNeedless) this.queue.shift();
    else this.queue[0] = { ...head, submit: false, isSent: false, request_id: randomId() };
    if (!isNeedless && !head.submit) return this.move("refusal", { reason });
    if (this.state.status === "offline") this.move("retry");
    this.update(head.submit ? { unsubmitted: reason } : {});
    if (!this.queue.length) this.finish();
  }

  /** Put the queue on top of what the server holds. New ids keep it from passing for a repeat. */
  private rebase(theirs: Work): void {
    this.queue = this.queue.map((one) => ({ ...one, request_id: randomId(), isSent: false }));
    this.held = theirs.labels;
    if (this.state.status === "saving") this.update(standingOf(theirs));
    else this.move("retry", standingOf(theirs));
  }

  private see(answer: Work | Error): void {
    const { status, revision } = this.state;
    if (answer instanceof Error) {
      if (isRefusal(answer) && answer.status !== 401 && !isSending(status))
        this.close(answer.message, { isGone: answer.status === 404 });
      return;
    }
    const shown = this.state.labels ?? this.state.work.labels;
    this.note(answer);
    if (status === "offline") this.later(0);
    if (isSending(status)) return; // the save's own answer decides
    if (this.isClosed(answer)) return this.close(this.state.reason);
    if (this.queue.length) return;
    if (this.announced > answer.revision) {
      // The look was on its way already, or else the server has been restored from a backup.
      this.announced = 0;
      if (status !== "closed") return this.move("doubt");
    }
    if (answer.revision === revision && status !== "closed") {
      // What was submitted from here is kept as the editor wrote it.
      const isSame = answer.submitted_revision === this.state.submittedRevision;
      return this.move("current", isSame ? {} : standingOf(answer));
    }
    const replaced = status === "closed" || sameLabels(shown, answer.labels) ? undefined : shown;
    this.move("current", { ...this.follow(answer), replaced, unsubmitted: undefined });
  }

  private follow(theirs: Work): Partial<SaverState> {
    this.held = theirs.labels;
    const labels = theirs.revision ? theirs.labels : undefined;
    return { ...standingOf(theirs), labels, suggestions: labels && theirs.suggestions };
  }

  private note(work: Work): void {
    if (this.state.isGone) this.update({ isGone: false });
    if (work.edition !== this.options.work.edition) return this.update({ isOutdated: true });
    if (work.scheme_version !== this.options.work.scheme_version)
      this.update({ isRelabelled: true });
    if (!this.state.labels) this.held = work.labels;
    this.update({ work: replaceEqualDeep(this.state.work, work) });
  }

  private isClosed({ edition, lock }: Work): boolean {
    return edition !== this.options.work.edition || (lock !== null && !allowsDrafts(lock));
  }

  /** The item takes no more work, so what is unsent becomes an offer. */
  private close(reason?: string, { isGone = false } = {}): void {
    const { name, work, drafts } = this.options;
    if (this.queue.length) {
      drafts.write(this.key, { ...this.draft, isSetAside: true });
      this.key = newKey(name, work);
      this.queue = [];
    }
    this.move("close", { reason, isGone, labels: undefined, suggestions: undefined });
    this.findOffers();
  }

  /**
   * Go on with a copy of another visit's draft. Its tab may still be open: both then send the same
   * request ids, which the server stores once, and whoever adds to them second gets a conflict.
   */
  private adopt(draft: StoredDraft): void {
    const { drafts, resubmits = true } = this.options;
    this.queue = draft.queue.map((one) => ({
      scheme_version: 0,
      ...one,
      submit: one.submit && resubmits,
      isSent: true,
    }));
    this.editedAt = draft.editedAt;
    const isRelabelled = draft.scheme_version !== this.options.work.scheme_version;
    this.move("edit", { revision: draft.base, labels: draft.labels, isRelabelled });
    if (this.state.isKept) drafts.discard(draft);
    this.later(0);
  }

  private otherDrafts(): StoredDraft[] {
    const { name, drafts } = this.options;
    return drafts.list().filter((one) => one.name === name && one.key !== this.key);
  }

  private findOffers({ isOpening = false } = {}): void {
    const { drafts } = this.options;
    const offers = this.otherDrafts().filter((draft) => {
      const isSaved =
        this.fits(draft) &&
        this.state.revision > 0 &&
        this.state.status === "saved" &&
        sameLabels(draft.labels, this.held);
      if (isSaved) drafts.discard(draft);
      const isOffered = this.state.offers.some(({ key }) => key === draft.key);
      return !isSaved && (isOpening || isOffered || isAbandoned(draft));
    });
    this.update({ offers: replaceEqualDeep(this.state.offers, offers) });
  }

  /** Gives up on a request that hangs. The next gets longer, in case the network is only slow. */
  private ask<T>(request: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.limit = Math.min(2 * this.limit, LAST_LIMIT_MS);
        reject(new Error("No answer came."));
        controller.abort();
      }, this.limit);
      request(controller.signal)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  /** Take the step that the state calls for, after a while. */
  private later(delay: number): void {
    clearTimeout(this.timer);
    if (this.isStopped) return;
    const step = () => (this.state.status === "checking" ? this.check() : this.flush());
    this.timer = setTimeout(() => void step(), delay);
  }

  private get draft(): Draft {
    return { base: this.state.revision, queue: this.queue, editedAt: this.editedAt };
  }

  private move(move: Move, changes: Partial<SaverState> = {}): void {
    const { status: from, reason } = this.state;
    const status = MOVES[from][move];
    if (!status) throw new Error(`A saver cannot make the move "${move}" from "${from}".`);
    this.update({ reason: status === from ? reason : undefined, ...changes, status });
  }

  private update(changes: Partial<SaverState>): void {
    const { drafts } = this.options;
    this.state = { ...this.state, ...changes };
    if (!this.queue.length) drafts.remove(this.key);
    this.state.isKept = !this.queue.length || drafts.write(this.key, this.draft);
    for (const listener of this.listeners) listener();
  }
}
