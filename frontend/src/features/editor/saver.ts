import { ApiError } from "../../api/errors";
import { randomId } from "../../api/randomId";
import type { Labels, Work } from "../../api/types";
import type { Revision, Save } from "./types";

const PAUSE_MS = 400;
const RETRY_MS = 3000;

type Queued = Pick<Save, "labels" | "request_id" | "prediction"> & {
  submit: boolean;
  /** It may have reached the server, so it must be repeated as it is. */
  isSent: boolean;
};

export interface SaverState {
  status: "saved" | "saving" | "offline" | "conflict" | "refused";
  reason?: string;
  /** Absent until there is an edit, made here or left unsaved by an earlier visit. */
  labels?: Labels;
  suggestions?: Work["suggestions"];
  revision: number;
  submittedRevision: number | null;
}

interface Options {
  work: Pick<Work, "revision" | "submitted_revision">;
  send: (save: Save) => Promise<Revision>;
  storage: Storage;
  /** Tells this person's drafts of this item from all others. */
  prefix: string;
  /** If off, a submission left unsent by an earlier visit is saved as a draft. */
  resubmits?: boolean;
}

/** Sends edits one at a time, in order. Until the server has one, it is in `storage` too. */
export class Saver {
  private state: SaverState;
  private queue: Queued[] = [];
  private readonly key: string;
  private readonly listeners = new Set<() => void>();
  private timer?: ReturnType<typeof setTimeout>;
  private sending?: Promise<void>;

  constructor(private readonly options: Options) {
    const { work, storage, prefix, resubmits = true } = options;
    this.state = {
      status: "saved",
      revision: work.revision,
      submittedRevision: work.submitted_revision,
    };
    // A key of its own keeps one tab's save from erasing another tab's draft.
    const left = Object.keys(storage).find((key) => key.startsWith(prefix));
    this.key = left ?? prefix + randomId();
    if (left) {
      const draft = JSON.parse(storage.getItem(left) as string);
      this.queue = draft.queue.map((one: Queued) => ({ ...one, submit: one.submit && resubmits }));
      this.update({ status: "saving", revision: draft.base, labels: this.queue.at(-1)?.labels });
      this.flushIn(0);
    }
  }

  readonly getState = (): SaverState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  save(labels: Labels, { submit = false, prediction = null as number | null } = {}): void {
    const last = this.queue.at(-1);
    if (last && !last.isSent && !last.submit) this.queue.pop();
    this.queue.push({ labels, submit, prediction, request_id: randomId(), isSent: false });
    const { status } = this.state;
    const isStuck = status === "conflict" || status === "offline";
    this.update({ labels, status: isStuck ? status : "saving" });
    this.flushIn(submit ? 0 : PAUSE_MS);
  }

  /** End a conflict, given what the server holds now. */
  resolve(theirs: Work, keep: "mine" | "theirs"): void {
    const current = { revision: theirs.revision, submittedRevision: theirs.submitted_revision };
    if (keep === "mine") {
      this.update({ ...current, status: "saving" });
      this.flushIn(0);
    } else {
      this.queue = [];
      const { labels, suggestions } = theirs;
      this.update({ ...current, status: "saved", labels, suggestions });
    }
  }

  /** Send what is waiting now. Resolves once that has succeeded or failed. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    return (this.sending ??= this.drain().finally(() => (this.sending = undefined)));
  }

  /** Try once more, then leave whatever is unsaved to the next Saver of this item. */
  async retire(): Promise<void> {
    await this.flush();
    clearTimeout(this.timer);
  }

  private flushIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), delay);
  }

  private async drain(): Promise<void> {
    while (this.queue.length && this.state.status !== "conflict") {
      const head = this.queue[0];
      head.isSent = true;
      this.update({});
      try {
        const { labels, submit, prediction, request_id } = head;
        const base = this.state.revision;
        const saved = await this.options.send({ labels, submit, prediction, request_id, base });
        this.queue.shift();
        this.update({
          status: this.queue.length ? "saving" : "saved",
          revision: saved.number,
          submittedRevision: saved.submitted ? saved.number : this.state.submittedRevision,
          suggestions: saved.suggestions,
        });
      } catch (error) {
        if (!(error instanceof ApiError && error.isRefusal)) {
          this.update({ status: "offline" });
          return this.flushIn(RETRY_MS);
        }
        if (error.status === 400) {
          // The labels are at fault, and the next edit takes their place.
          if (this.queue.length > 1) {
            this.queue.shift();
            continue;
          }
          Object.assign(head, { isSent: false, submit: false });
        }
        const status = error.status === 409 ? "conflict" : "refused";
        return this.update({ status, reason: error.message });
      }
    }
  }

  private update(changes: Partial<SaverState>): void {
    this.state = { ...this.state, ...changes };
    const { storage } = this.options;
    try {
      if (this.queue.length) {
        storage.setItem(this.key, JSON.stringify({ base: this.state.revision, queue: this.queue }));
      } else {
        storage.removeItem(this.key);
      }
    } catch {
      // A full storage must not stop the save itself.
    }
    for (const listener of this.listeners) listener();
  }
}
