import { replaceEqualDeep } from "@tanstack/react-query";

import { ApiError } from "../../api/errors";
import { randomId } from "../../api/randomId";
import type { Labels, Work } from "../../api/types";
import { isClosed, judge } from "./conflicts";
import type { Draft, Drafts, Queued, StoredDraft } from "./drafts";
import { sameLabels } from "./sameLabels";
import { isSending, type Move, MOVES, type Status } from "./saverStates";
import { Announcements } from "./tabs";
import { isRefusal, type Requests, Transport } from "./transport";
import type { Revision } from "./types";
import { VisitDrafts } from "./visitDrafts";

const PAUSE_MS = 400;
const RETRY_MS = 3000;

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

interface Options extends Requests {
  /** Whose work on which item this is. */
  name: string;
  work: Work;
  drafts: Drafts;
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

/** One visit to an item. It sends edits in order, and keeps a draft until the server has them. */
export class Saver {
  readonly name: string;
  readonly drafts: VisitDrafts;
  private readonly transport: Transport;
  private readonly announced = new Announcements();
  private state: SaverState;
  private queue: Queued[] = [];
  private editedAt?: number;
  /** The labels of the revision that the queue builds on. */
  private held: Labels;
  /** A repeated save gets its first answer, which says nothing of what came after it. */
  private hasRepeated = false;
  /** Counts requests and edits, so that a look that they overtook is ignored. */
  private turn = 0;
  private isStopped = false;
  private readonly listeners = new Set<() => void>();
  private timer?: ReturnType<typeof setTimeout>;
  private sending?: Promise<void>;

  constructor(private readonly options: Options) {
    const { name, work } = options;
    this.name = name;
    this.drafts = new VisitDrafts(options.drafts, name, work);
    this.transport = new Transport(options);
    this.held = work.labels;
    this.state = {
      status: isClosed(work, work) ? "closed" : "saved",
      work,
      isOutdated: false,
      isRelabelled: false,
      isKept: true,
      offers: [],
      ...standingOf(work),
    };
    const left = this.drafts.leftOver();
    if (left) this.adopt(left);
    this.findOffers(this.drafts.others());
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
    const answer = await this.transport.look();
    if (this.isStopped) return;
    if (turn === this.turn) this.see(answer);
    this.findOffers();
    if (this.state.status === "checking") this.later(RETRY_MS);
  }

  /** Another tab has saved this revision. */
  hear(revision: number): void {
    this.announced.hear(revision);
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

  discard(offer: StoredDraft): void {
    this.drafts.discard(offer);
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
      this.hasRepeated ||= isSent;
      head.isSent = true;
      this.update({});
      const delivery = await this.transport.deliver({ ...save, base: this.state.revision });
      if (this.isStopped) return;
      if (delivery.outcome === "unanswered") {
        this.move("unanswered", { reason: delivery.reason });
        return this.later(RETRY_MS);
      }
      this.turn++;
      if (delivery.outcome === "stored") this.confirm(delivery.revision);
      else this.refuse(delivery.refusal, delivery.theirs);
    }
  }

  private confirm({ number, submitted, suggestions }: Revision): void {
    this.held = (this.queue.shift() as Queued).labels;
    this.move("stored", {
      revision: number,
      suggestions,
      ...(submitted && { submittedRevision: number, submittedLabels: this.held }),
    });
    this.options.announce(number);
    if (!this.queue.length) this.finish();
  }

  private finish(): void {
    const isInDoubt = this.hasRepeated || this.announced.areBeyond(this.state.revision);
    this.hasRepeated = false;
    this.move(isInDoubt ? "doubt" : "emptied");
    if (isInDoubt) this.later(0);
    if (this.state.offers.length) this.findOffers();
  }

  private refuse(refusal: ApiError, theirs: Work | ApiError): void {
    if (!(theirs instanceof ApiError)) this.note(theirs);
    const { held, queue, opened } = this;
    const visit = { edition: opened.edition, base: this.state.revision, held, queue };
    const [verdict, reason] = [judge(refusal, theirs, visit), refusal.message];
    if (verdict === "closed" || verdict === "gone")
      return this.close(reason, { isGone: verdict === "gone" });
    if (verdict === "conflict") return this.move("stale");
    if (verdict === "rebase") return this.rebase(theirs as Work);
    if (verdict === "refused") return this.move("refusal", { reason });
    const [head] = queue;
    if (verdict === "needless") queue.shift();
    else queue[0] = { ...head, submit: false, isSent: false, request_id: randomId() };
    if (verdict === "invalid") return this.move("refusal", { reason });
    if (this.state.status === "offline") this.move("retry");
    this.update(head.submit ? { unsubmitted: reason } : {});
    if (!queue.length) this.finish();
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
    if (isClosed(answer, this.opened)) return this.close(this.state.reason);
    if (this.queue.length) return;
    if (this.announced.contradict(answer.revision) && status !== "closed")
      return this.move("doubt");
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

  /** The item takes no more work, so what is unsent becomes an offer. */
  private close(reason?: string, { isGone = false } = {}): void {
    if (this.queue.length) this.drafts.setAside(this.draft);
    this.queue = [];
    this.move("close", { reason, isGone, labels: undefined, suggestions: undefined });
    this.findOffers();
  }

  /**
   * Go on with a copy of another visit's draft. Its tab may still be open: both then send the same
   * request ids, which the server stores once, and whoever adds to them second gets a conflict.
   */
  private adopt(draft: StoredDraft): void {
    const { resubmits = true } = this.options;
    this.queue = draft.queue.map((one) => ({
      scheme_version: 0,
      ...one,
      submit: one.submit && resubmits,
      isSent: true,
    }));
    this.editedAt = draft.editedAt;
    const isRelabelled = draft.scheme_version !== this.options.work.scheme_version;
    this.move("edit", { revision: draft.base, labels: draft.labels, isRelabelled });
    if (this.state.isKept) this.drafts.discard(draft);
    this.later(0);
  }

  private findOffers(offered = this.state.offers): void {
    const { revision, status, offers } = this.state;
    const saved = revision > 0 && status === "saved" ? this.held : undefined;
    this.update({ offers: replaceEqualDeep(offers, this.drafts.offers(offered, saved)) });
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
    this.state = { ...this.state, ...changes };
    this.state.isKept = this.drafts.keep(this.draft);
    for (const listener of this.listeners) listener();
  }
}
