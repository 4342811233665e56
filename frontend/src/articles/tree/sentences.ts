// Where sentences and clauses end. The server has the same rule, and tests/cases/sentences.json
// holds both to it.
const TITLE = "《[^《》]{0,60}》";
const CLOSERS = String.raw`(?:\s*[”’」』）)】])*\s*`;
const STOP = String.raw`(?:[。！？!?]\s*)+|(?<=[a-z]{3})\.(?= [A-Z])`;
const PAUSE = String.raw`(?<!\p{Nd})[，,：:]|[，,：:](?!\p{Nd}|//)|[；;]`;
const WORD = /[\p{L}\p{N}_]/u;

const ending = (marks: string) => new RegExp(`${TITLE}|((?:${marks})${CLOSERS})`, "gu");
const [SENTENCE_END, CLAUSE_END] = [ending(STOP), ending(`${STOP}|(?!://)(?:${PAUSE})`)];

/** Only where there is a word on both sides, so that no piece is punctuation alone. */
function divide(text: string, pattern: RegExp): string[] {
  const ends = [...text.matchAll(pattern)].flatMap((found) =>
    found[1] ? [found.index + found[0].length] : [],
  );
  const pieces: string[] = [];
  let start = 0;
  for (const [at, end] of ends.entries()) {
    if (!WORD.test(text.slice(start, end)) || !WORD.test(text.slice(end, ends[at + 1]))) continue;
    pieces.push(text.slice(start, end));
    start = end;
  }
  return [...pieces, text.slice(start)];
}

export const sentencesOf = (text: string) => divide(text, SENTENCE_END);
export const clausesOf = (text: string) => divide(text, CLAUSE_END);
