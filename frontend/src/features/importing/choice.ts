/** What a person wants annotated of a whole text. Spans are half-open, in code points. */

import { characters } from "../../ui/offsets";
import { type Passage, stretches } from "../../ui/passages";

type Spans = readonly (readonly number[])[];

export interface Cutting {
  passages: Spans;
  /** Of all the text, so that a passage that is added later has its sentences too. */
  sentences: Spans;
}

export const isBlank = (all: string[], start: number, end: number) =>
  !all.slice(start, end).join("").trim();

/** The sentences within the passages. A passage's edge cuts the sentence that it is in. */
export function chosenSentences(text: string, { passages, sentences }: Cutting): Passage[] {
  const all = characters(text);
  return sentences
    .flatMap(([start, end]) => stretches(passages, [start, end]))
    .flatMap(({ start, end, isChosen }): Passage[] => {
      while (start < end && !all[start].trim()) start++;
      while (start < end && !all[end - 1].trim()) end--;
      return isChosen && start < end ? [[start, end]] : [];
    });
}

export function splitting(cutting: Cutting, at: number): Cutting {
  const sentences = cutting.sentences.flatMap(([start, end]): Passage[] =>
    start < at && at < end
      ? [
          [start, at],
          [at, end],
        ]
      : [[start, end]],
  );
  return { ...cutting, sentences };
}

/** Joins two chosen sentences, with the white space between them. */
export function joining(cutting: Cutting, first: Passage, second: Passage): Cutting {
  const [from, to] = [first[1] - 1, second[0] + 1];
  function across(spans: Spans): Spans {
    const met = spans.filter(([start, end]) => start < to && from < end);
    const joined = [met[0][0], met[met.length - 1][1]];
    return [...spans.filter((span) => !met.includes(span)), joined].sort((a, b) => a[0] - b[0]);
  }
  return { passages: across(cutting.passages), sentences: across(cutting.sentences) };
}
