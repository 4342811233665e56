import { randomId } from "../../api/randomId";
import type { Labels, Work } from "../../api/types";
import type { Save } from "./types";

const PREFIX = "wenmai.draft.";
const ABANDONED_MS = 5000;

export type Queued = Pick<Save, "labels" | "request_id" | "prediction" | "scheme_version"> & {
  submit: boolean;
  /** It may have reached the server, so it must be repeated as it is. */
  isSent: boolean;
};

/** Edits that the server has not confirmed. An older page wrote only `base` and `queue`. */
export interface Draft {
  base: number;
  queue: Queued[];
  editedAt?: number;
  /** The item closed before it was saved, so it is never sent unasked. */
  isSetAside?: boolean;
}

export interface StoredDraft extends Draft, Pick<Work, "source" | "title" | "edition"> {
  key: string;
  /** As it was read. */
  text: string;
  name: string;
  labels: Labels;
  /** That the labels are in. A page from before schemes could change wrote none. */
  scheme_version: number;
}

/** One person's annotation, or review, of one item. */
export const nameOf = (user: number, item: number, review: boolean) =>
  `${user}.${item}${review ? ".review" : ""}`;

export function readName(name: string) {
  const [user, item, review] = name.split(".");
  return { user: Number(user), item: Number(item), review: Boolean(review) };
}

/** A younger draft is probably on its way from another tab. */
export const isAbandoned = ({ editedAt = 0, isSetAside }: Draft) =>
  isSetAside || Date.now() - editedAt >= ABANDONED_MS;

/** A key that nothing else writes to. Ids would repeat in another installation at this address. */
export const newKey = (name: string, { source, title, edition }: Work) =>
  PREFIX + JSON.stringify([name, source, title, edition]) + randomId();

/** The browser's drafts, as one tab sees them. */
export class Drafts {
  /** What a full storage would not take. It lasts as long as the tab. */
  private readonly unstored = new Map<string, string>();

  constructor(private readonly storage: Storage) {}

  get hasUnstored(): boolean {
    return this.unstored.size > 0;
  }

  /** The newest first. */
  list(): StoredDraft[] {
    const keys = new Set([...Object.keys(this.storage), ...this.unstored.keys()]);
    return [...keys]
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => this.read(key) ?? [])
      .sort((one, other) => (other.editedAt ?? 0) - (one.editedAt ?? 0));
  }

  /** Returns whether it will outlive the tab. */
  write(key: string, draft: Draft): boolean {
    const text = JSON.stringify(draft);
    try {
      this.storage.setItem(key, text);
      this.unstored.delete(key);
    } catch {
      this.unstored.set(key, text);
    }
    return !this.unstored.has(key);
  }

  remove(key: string): void {
    this.unstored.delete(key);
    this.storage.removeItem(key);
  }

  /** Remove another visit's draft, unless its tab has added to it since it was read. */
  discard({ key, text }: StoredDraft): void {
    if (this.textOf(key) === text) this.remove(key);
  }

  private textOf(key: string): string | null {
    return this.unstored.get(key) ?? this.storage.getItem(key);
  }

  private read(key: string): StoredDraft | undefined {
    try {
      const place = key.slice(PREFIX.length, key.lastIndexOf("]") + 1);
      const [name, source, title, edition] = JSON.parse(place);
      const text = this.textOf(key) as string;
      const draft: Draft = JSON.parse(text);
      const { labels, scheme_version = 0 } = draft.queue[draft.queue.length - 1];
      return { ...draft, key, text, name, source, title, edition, labels, scheme_version };
    } catch {
      return undefined; // a damaged entry is left alone, and must not keep items from opening
    }
  }
}
