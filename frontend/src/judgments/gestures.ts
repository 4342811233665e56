/** What a person meant by selecting characters with the mouse. */

import { characters } from "../ui/offsets";
import { canBeHead } from "./forms";
import type { Offsets } from "./types";

/** Less than half a character. A hand that clicks can move that far. */
const MIN_DRAG_PX = 8;
/** A longer word is more often wanted for the clipboard than as a head. */
const MAX_WORD = 6;

export interface Gesture {
  distance: number;
  /** It began with one plain press: no second click, and no Shift. */
  isDrag: boolean;
}

export const isSlip = ({ distance, isDrag }: Gesture) => isDrag && distance < MIN_DRAG_PX;

/** A span without the punctuation and spaces at its edges. Nothing, if that is all of it. */
export function trimmed(text: string, [start, end]: Offsets): Offsets | undefined {
  const inside = characters(text).slice(start, end);
  const first = inside.findIndex(canBeHead);
  return first < 0 ? undefined : [start + first, start + inside.findLastIndex(canBeHead) + 1];
}

/** Only a drag over a short word, or over a list of them, is taken for a head without asking. */
export const meansHead = (gesture: Gesture, words: string) =>
  gesture.isDrag &&
  !isSlip(gesture) &&
  words
    .split("、")
    .map(characters)
    .every((word) => word.length <= MAX_WORD && word.every(canBeHead));
