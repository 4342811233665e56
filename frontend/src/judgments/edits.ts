/** Edits to one sentence's units. Each returns units that cover it in order, or none. */

import type { Scheme } from "../api/types";
import { characters, slice } from "../ui/offsets";
import { canBeHead, patternByForm } from "./forms";
import type { Candidate, Offsets, Sentence, Unit } from "./types";

const CHOICES = 5;

/** A sentence, with the spans that the model rates as its heads, the likeliest first. */
export type Context = Pick<Sentence, "text" | "cuts"> & { candidates: Candidate[]; scheme: Scheme };

export const same = (a: Offsets | null, b: Offsets | null) =>
  a !== null && a[0] === b?.[0] && a[1] === b[1];

export const overlap = (a: Offsets | null, b: Offsets | null) =>
  a !== null && b !== null && a[0] < b[1] && b[0] < a[1];

/** Units as text that is the same for the same labels, whoever gave them and in whatever order. */
export const spelled = (units: Unit[]) =>
  JSON.stringify(
    units.map(({ start, end, head, pattern, event, arguments: all = [] }) => [
      [start, end, head, pattern, event],
      all.map(({ role, span }) => `${span} ${role}`).sort(),
    ]),
  );

export const sameUnits = (a: Unit[], b: Unit[]) => spelled(a) === spelled(b);

/** Stored work may have punctuation for a head, which counts as none. */
export const hasHead = (text: string, { head }: Pick<Unit, "head">) =>
  head !== null && canBeHead(slice(text, head[0], head[1]));

export const holds = (unit: Pick<Unit, "start" | "end">, [start, end]: Offsets) =>
  unit.start <= start && end <= unit.end;

export const blank = ({ text }: Context): Unit[] => [
  { start: 0, end: characters(text).length, head: null },
];

/** The best candidates in a unit. */
export const choices = ({ candidates }: Context, unit: Pick<Unit, "start" | "end">) =>
  candidates.filter(({ span }) => holds(unit, span)).slice(0, CHOICES);

export const cutsIn = ({ cuts }: Context, unit: Unit) =>
  cuts.filter(
    (cut) => unit.start < cut && cut < unit.end && !(unit.head && crosses(unit.head, cut)),
  );

const crosses = ([start, end]: Offsets, cut: number) => start < cut && cut < end;

/** The model's pattern for a span or, if it never rated that span, a guess from its form. */
const patternOf = ({ text, candidates, scheme }: Context, head: Offsets): string =>
  candidates.find(({ span }) => same(span, head))?.pattern ??
  patternByForm(slice(text, head[0], head[1]), scheme);

/** Whether a unit has another pattern than its head would be given, so that someone chose it. */
export const hasOwnPattern = (context: Context, { head, pattern }: Unit) =>
  head !== null && pattern !== patternOf(context, head);

function headed(
  context: Context,
  { start, end }: Pick<Unit, "start" | "end">,
  head?: Offsets,
): Unit {
  if (!head) return { start, end, head: null };
  const rated = context.candidates.find(({ span }) => same(span, head));
  const event = context.scheme.events?.find(({ name }) => name === rated?.event)?.name;
  return { start, end, head, pattern: patternOf(context, head), ...(event && { event }) };
}

/** Make a span the head of the unit that holds it. */
export function setHead(context: Context, units: Unit[], head: Offsets): Unit[] {
  if (!hasHead(context.text, { head })) return units;
  return (units.length ? units : blank(context)).map((unit) =>
    holds(unit, head) && !same(unit.head, head) ? headed(context, unit, head) : unit,
  );
}

/** Add a head beside a unit's current one. The unit is cut at the first comma between them, if there is one. */
export function addHead(context: Context, units: Unit[], head: Offsets): Unit[] {
  const at = units.findIndex((unit) => holds(unit, head));
  const current = units[at]?.head;
  if (!current || !hasHead(context.text, { head }) || overlap(current, head))
    return setHead(context, units, head);
  const [first, second] = current[0] < head[0] ? [current, head] : [head, current];
  const cut = context.cuts.find((cut) => first[1] <= cut && cut <= second[0]) ?? second[0];
  return setHead(context, splitAt(context, units, at, cut), head);
}

/** Move the start (0) or end (1) of a head. A unit that has none gets its first letter. */
export function moveEdge(context: Context, units: Unit[], at: number, edge: 0 | 1, by: number) {
  const unit = units[at];
  if (!unit) return units;
  const first = unit.start + characters(context.text).slice(unit.start).findIndex(canBeHead);
  const head = unit.head?.with(edge, unit.head[edge] + by) ?? [first, first + 1];
  return holds(unit, head) ? setHead(context, units, head) : units;
}

export const setPattern = (units: Unit[], at: number, pattern?: string): Unit[] =>
  units[at]?.head ? units.with(at, { ...units[at], pattern }) : units;

export const setEvent = (units: Unit[], at: number, event?: string): Unit[] =>
  units[at]?.head ? units.with(at, { ...units[at], event }) : units;

/** The half that lacks the head gets its best candidate. */
export function splitAt(context: Context, units: Unit[], at: number, cut: number): Unit[] {
  const unit = units[at];
  if (!unit || cut <= unit.start || cut >= unit.end) return units;
  const halves = [
    { start: unit.start, end: cut },
    { start: cut, end: unit.end },
  ].map((half) =>
    unit.head && holds(half, unit.head)
      ? { ...unit, ...half }
      : headed(context, half, choices(context, half)[0]?.span),
  );
  return units.toSpliced(at, 1, ...halves);
}

/** Split off the likeliest head of another fragment. */
export function split(context: Context, units: Unit[], at: number): Unit[] {
  const unit = units[at];
  const cuts = unit ? cutsIn(context, unit) : [];
  if (!cuts.length) return units;
  const { head } = unit;
  const rival = context.candidates.find(
    ({ span }) =>
      head &&
      holds(unit, span) &&
      cuts.some((cut) => (span[1] <= cut && cut <= head[0]) || (head[1] <= cut && cut <= span[0])),
  );
  return rival ? addHead(context, units, rival.span) : splitAt(context, units, at, cuts[0]);
}

/** Take in the unit before (-1) or after (1). This unit's head stays, if it has one. */
export function merge(units: Unit[], at: number, side: -1 | 1): Unit[] {
  const [unit, other] = [units[at], units[at + side]];
  if (!unit || !other) return units;
  const bounds = { start: Math.min(unit.start, other.start), end: Math.max(unit.end, other.end) };
  return units.toSpliced(Math.min(at, at + side), 2, { ...(unit.head ? unit : other), ...bounds });
}

/** A unit that loses its head joins the next one, or at the sentence's end the one before. */
export function removeHead(units: Unit[], at: number): Unit[] {
  if (units.length < 2) return [];
  return at + 1 < units.length ? merge(units, at + 1, -1) : merge(units, at - 1, 1);
}
