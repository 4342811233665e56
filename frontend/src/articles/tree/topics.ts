// A topic sentence as a choice among its paragraph's clauses. Words that were typed stay as they are.
import { clausesOf } from "./sentences";

const END = /[\s，,：:；;。！？!?]+$/;
const wordsOf = (clause: string) => clause.replaceAll(/[^\p{L}\p{N}]|(?<=（)完(?=）$)/gu, "");

/** The topic sentence's parts, each with the paragraph's clause that it repeats, or else -1. */
function align(clauses: string[], topic: string) {
  const words = clauses.map(wordsOf);
  return (topic ? clausesOf(topic) : []).map((text) => {
    const at = words.indexOf(wordsOf(text));
    if (at >= 0) words[at] = "\0"; // a clause that the paragraph repeats is taken once
    return { text, at };
  });
}

/** Which clauses a topic sentence holds, and whether it holds nothing else. */
export function pickedIn(clauses: string[], topic: string) {
  const picked = align(clauses, topic).map(({ at }) => at);
  return { picked, isVerbatim: picked.length > 0 && !picked.includes(-1) };
}

/** With one clause added in its place, or dropped. It ends as a sentence does. */
export function toggled(clauses: string[], topic: string, clause: number): string {
  const parts = align(clauses, topic);
  const later = parts.findIndex(({ at }) => at > clause);
  const next = parts.some(({ at }) => at === clause)
    ? parts.filter(({ at }) => at !== clause)
    : parts.toSpliced(later < 0 ? parts.length : later, 0, { text: "", at: clause });
  const joined = next.map(({ text, at }) => clauses[at] ?? text).join("");
  return joined
    .replace(/（完）$/, "")
    .replace(END, (marks) => /[。！？!?]+/.exec(marks)?.[0] ?? "。");
}
