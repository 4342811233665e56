// A tree's leaves are an article's segments or, if there are none, its paragraphs.
import { characters } from "../../ui/offsets";
import type { Article, Segment, Span } from "../types";
import { sentencesOf } from "./sentences";

export interface Leaf extends Segment {
  text: string;
  endsSentence: boolean;
  endsParagraph: boolean;
}

export type Level = "sentence" | "paragraph";

/** A paragraph's sentence ends. A space may stand on either side of a cut, so none is counted. */
function stopsOf(paragraph: string): Set<number> {
  let reached = 0;
  return new Set(sentencesOf(paragraph).map((sentence) => (reached += inkOf(sentence))));
}

const inkOf = (text: string) => text.replaceAll(/\s/g, "").length;

export function leavesOf(article: Pick<Article, "paragraphs">, segments?: Segment[]): Leaf[] {
  const paragraphs = article.paragraphs.map(characters);
  const whole = paragraphs.map(({ length }, at) => ({ paragraph: at + 1, start: 0, end: length }));
  const stops = segments ? article.paragraphs.map(stopsOf) : [];
  let reached = 0;
  return (segments ?? whole).map(({ paragraph, start, end }) => {
    const text = paragraphs[paragraph - 1].slice(start, end).join("");
    const endsParagraph = end === paragraphs[paragraph - 1].length;
    reached = (start ? reached : 0) + inkOf(text);
    const endsSentence = endsParagraph || stops[paragraph - 1].has(reached);
    return { paragraph, start, end, text, endsSentence, endsParagraph };
  });
}

/** The text of a span on one line, with a space between paragraphs. */
export const textOf = (leaves: Leaf[], [first, last]: Span) =>
  leaves
    .slice(first - 1, last)
    .map(({ text, start }, at) => (at && !start ? ` ${text}` : text))
    .join("");

/** The span of each sentence, or of each paragraph. */
export function blocksOf(leaves: Leaf[], level: Level): Span[] {
  const ends = leaves.flatMap((leaf, at) =>
    (level === "sentence" ? leaf.endsSentence : leaf.endsParagraph) ? [at + 1] : [],
  );
  return ends.map((last, at) => [(ends[at - 1] ?? 0) + 1, last]);
}
