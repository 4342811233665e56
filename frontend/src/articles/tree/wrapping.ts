// Breaks text into lines where no browser does it for us.
import { characters } from "../../ui/offsets";

const WORD_PART = String.raw`[\p{Script=Latin}\p{Nd}\p{M}〇○零一二两三四五六七八九十百千万亿]+`;
const WITHIN_WORD = "[-.,:/'’．·点]|分之";
const WORD = `[-+$¥￥€£]?${WORD_PART}(?:(?:${WITHIN_WORD})${WORD_PART})*[%％‰℃]?`;
const [OPENING, CLOSING] = ["[“‘（《「『(]", "[，。、；：！？”’）》」』,.;:!?) ]"];
/** A figure, a Latin word or any other character, with the punctuation that clings to it. */
const UNBROKEN = new RegExp(`${OPENING}*(?:${WORD}|.)${CLOSING}*`, "gsu");

/** Lines of at most `width` characters. Only what is longer than a whole line is cut. */
export function wrap(text: string, width: number): string[] {
  const lines: string[][] = [[]];
  for (const [piece] of text.matchAll(UNBROKEN)) {
    const whole = characters(piece);
    for (const part of whole.length > width ? whole.map((one) => [one]) : [whole]) {
      if (lines[lines.length - 1].length + part.length > width) lines.push([]);
      lines[lines.length - 1].push(...part);
    }
  }
  return lines.map((line) => line.join(""));
}
