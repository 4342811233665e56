// The text under the diagram, set in columns.
import { characters } from "../../ui/offsets";
import { type Leaf, textOf } from "../tree/leaves";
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
export function columnOf(span: Span, leaves: Leaf[], isShortened: boolean): TextColumn {
  const text = textOf(leaves, span);
  const whole = characters(text);
  const isCut = (isShortened || span[0] < span[1]) && whole.length > SHORT * NARROWEST;
  const shown = isCut ? [...whole.slice(0, SHORT * NARROWEST - 1), "…"] : whole;
  const perLine = Math.min(Math.max(Math.ceil(Math.sqrt(1.5 * shown.length)), NARROWEST), WIDEST);
  return { span, text, isCut, width: FONT * perLine, lines: wrap(shown.join(""), perLine) };
}

/** By each paragraph's first leaf, its number. Empty if the leaves' own numbers say as much. */
export function openingsOf(leaves: Leaf[]): Map<number, number> {
  const openings = leaves.flatMap(({ paragraph, start }, at) =>
    start ? [] : [[at + 1, paragraph] as const],
  );
  return new Map(openings.length > 1 && openings.length < leaves.length ? openings : []);
}
