/** What a word's form says. The server has the same rules; both run tests/cases/head_patterns.json. */

import type { Scheme, SchemeLabel } from "../api/types";
import { characters } from "../ui/offsets";

type Form = NonNullable<SchemeLabel["form"]>;

// The last range holds Chinese characters that are too new for some browsers to know.
const LETTER = /[\p{L}\p{N}\u{20000}-\u{3ffff}]/u;
const CHINESE = /^[\u3400-\u9fff\u{20000}-\u{3ffff}]+$/u;

/** Punctuation, symbols and white space alone cannot. */
export const canBeHead = (word: string) => LETTER.test(word);

/** 比划比划, 看了看 with one of the `links` in its middle, or 跌跌撞撞. */
function repeats(word: string[], links: string[]): boolean {
  const half = Math.floor(word.length / 2);
  const isLinked = word.length % 2 === 0 || links.includes(word[half]);
  const isTwice = half > 0 && word.slice(0, half).join("") === word.slice(-half).join("");
  const isPaired = word.length === 4 && word[0] === word[1] && word[2] === word[3];
  return CHINESE.test(word.join("")) && ((isTwice && isLinked) || isPaired);
}

function hasForm(word: string[], form: Form): boolean {
  const listed = characters(form.characters);
  if (form.test === "repeats") return repeats(word, listed);
  const tested = form.test === "contains" ? word.slice(1, -1) : word.slice(1).slice(-1);
  return tested.some((character) => listed.includes(character));
}

/** The scheme's first pattern whose form the word has, or else its default. */
export const patternByForm = (word: string, scheme: Scheme): string =>
  scheme.labels.find(({ form }) => form && hasForm(characters(word), form))?.name ?? scheme.default;
