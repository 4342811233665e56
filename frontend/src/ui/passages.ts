/** The chosen passages of a text: half-open spans of code points, in order and apart. */

export type Passage = [start: number, end: number];
type Passages = readonly (readonly number[])[];

export function dropping(passages: Passages, [from, to]: Passage): Passage[] {
  return passages
    .flatMap(([start, end]): Passage[] => [
      [start, Math.min(end, from)],
      [Math.max(start, to), end],
    ])
    .filter(([start, end]) => start < end);
}

export function adding(passages: Passages, [from, to]: Passage): Passage[] {
  const met = passages.filter(([start, end]) => start <= to && from <= end);
  const joined: Passage = [
    Math.min(from, met.at(0)?.[0] ?? from),
    Math.max(to, met.at(-1)?.[1] ?? to),
  ];
  return [...dropping(passages, joined), joined].sort((a, b) => a[0] - b[0]);
}

export interface Stretch {
  start: number;
  end: number;
  isChosen: boolean;
}

/** A span, cut where it enters or leaves a passage. */
export function stretches(passages: Passages, [from, to]: Passage): Stretch[] {
  const found: Stretch[] = [];
  let reached = from;
  function reach(end: number, isChosen: boolean) {
    if (end > reached) found.push({ start: reached, end, isChosen });
    reached = Math.max(reached, end);
  }
  for (const [start, end] of passages) {
    reach(Math.min(start, to), false);
    reach(Math.min(end, to), true);
  }
  reach(to, false);
  return found;
}
