// The text under the diagram, set in columns.
import { characters } from "../../ui/offsets";
import { wrap } from "../tree/wrapping";
import type { Span } from "../types";
import type { Column } from "./layout";

export const [FONT, LINE] = [14, 20];
const [NARROWEST, WIDEST] = [7, 30]; // characters to a line
const SHORT = 5; // lines

export interface TextColumn extends Column {
  text: string;
  lines: string[];
  /** Its lines hold only the beginning of its text. */
  isCut: boolean;
}

/** A longer text gets a wider column. That of a folded node is always shortened. */
export function columnOf(span: Span, texts: string[], isShortened: boolean): TextColumn {
  const text = texts.slice(span[0] - 1, span[1]).join("");
  const whole = characters(text);
  const isCut = (isShortened || span[0] < span[1]) && whole.length > SHORT * NARROWEST;
  const shown = isCut ? [...whole.slice(0, SHORT * NARROWEST - 1), "…"] : whole;
  const perLine = Math.min(Math.max(Math.ceil(Math.sqrt(1.5 * shown.length)), NARROWEST), WIDEST);
  return { span, text, isCut, width: FONT * perLine, lines: wrap(shown.join(""), perLine) };
}

/** By each paragraph's first leaf, its number. Empty unless there are segments of several. */
export function openingsOf(segments: { paragraph: number }[] = []): Map<number, number> {
  const openings = new Map<number, number>();
  for (const [at, { paragraph }] of segments.entries()) {
    if (paragraph !== segments[at - 1]?.paragraph) openings.set(at + 1, paragraph);
  }
  return openings.size > 1 ? openings : new Map();
}
