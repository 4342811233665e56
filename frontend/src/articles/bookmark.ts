import { keep, recall } from "../features/editor/useKept";

interface Position {
  /** Where the first row in view begins, in code points into the text. */
  offset: number;
  /** How many pixels that row lies below the top edge, if a sheet has measured it. */
  below?: number;
  /** The person has scrolled the selection out of view. */
  isAway: boolean;
}

/** Which part of the text is in view. Every view starts from it. Scrolling draws nothing anew. */
export class Bookmark {
  position: Position;

  constructor(private readonly key: string) {
    this.position = recall(key) ?? { offset: 0, isAway: false };
  }

  set(position: Position): void {
    this.position = position;
    keep(this.key, position);
  }

  /** The selection is to come into view. */
  follow(): void {
    this.set({ ...this.position, isAway: false });
  }
}
