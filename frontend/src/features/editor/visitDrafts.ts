import type { Labels, Work } from "../../api/types";
import { type Draft, type Drafts, isAbandoned, newKey, type StoredDraft } from "./drafts";
import { sameLabels } from "./sameLabels";

/** The drafts of one person's work on one item, as one visit sees them: its own, and the others. */
export class VisitDrafts {
  private key: string;

  constructor(
    private readonly drafts: Drafts,
    private readonly name: string,
    private readonly work: Work,
  ) {
    this.key = newKey(name, work);
  }

  /** Store this visit's draft, or remove an empty one. Returns whether it will outlive the tab. */
  keep(draft: Draft): boolean {
    if (draft.queue.length) return this.drafts.write(this.key, draft);
    this.drafts.remove(this.key);
    return true;
  }

  /** Leave it to be offered, and begin another. */
  setAside(draft: Draft): void {
    this.drafts.write(this.key, { ...draft, isSetAside: true });
    this.key = newKey(this.name, this.work);
  }

  owns({ key }: StoredDraft): boolean {
    return key === this.key;
  }

  /** Whether a draft is surely for the text as it was opened. Any other is only offered. */
  fits(draft: StoredDraft): boolean {
    return (["edition", "source", "title"] as const).every((key) => draft[key] === this.work[key]);
  }

  discard(draft: StoredDraft): void {
    this.drafts.discard(draft);
  }

  /** The one to go on with: the newest that builds on the server's revision, or else the newest. */
  leftOver(): StoredDraft | undefined {
    const left = this.others().filter((draft) => this.fits(draft) && !draft.isSetAside);
    return left.find(({ base }) => base === this.work.revision) ?? left.at(0);
  }

  /**
   * Those to offer: the ones that are `offered` already, and any that its tab has abandoned. One that
   * holds just the `saved` labels is discarded.
   */
  offers(offered: StoredDraft[], saved?: Labels): StoredDraft[] {
    return this.others().filter((draft) => {
      const isSaved = saved !== undefined && this.fits(draft) && sameLabels(draft.labels, saved);
      if (isSaved) this.discard(draft);
      return !isSaved && (offered.some(({ key }) => key === draft.key) || isAbandoned(draft));
    });
  }

  others(): StoredDraft[] {
    return this.drafts.list().filter((one) => one.name === this.name && !this.owns(one));
  }
}
