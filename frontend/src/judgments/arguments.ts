/**
 * Edits to one head's arguments. An argument with a confidence is the model's draft, and one
 * without is the person's. A role that a person has touched is theirs, and is not drafted again.
 */

import { overlap, same } from "./edits";
import type { Argument, Offsets, Unit } from "./types";

const inOrder = (all: Argument[]) =>
  all.toSorted((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1]);

const isDrafted = ({ confidence }: Argument) => confidence !== undefined;
const adopted = ({ role, span }: Argument): Argument => ({ role, span });

export const argumentAt = (unit?: Unit, span?: Offsets) =>
  unit?.arguments?.find((one) => same(one.span, span ?? null));

/** With some arguments taken out and others put in. Every role among them is then the person's. */
function edited(unit: Unit, removed: Argument[], added: Argument[]): Unit {
  const touched = new Set([...removed, ...added].map(({ role }) => role));
  const kept = (unit.arguments ?? [])
    .filter((one) => !removed.includes(one))
    .map((one) => (touched.has(one.role) ? adopted(one) : one));
  const all = inOrder([...kept, ...added]);
  const cleared = [...new Set([...(unit.cleared ?? []), ...touched])].filter((role) =>
    all.every((one) => one.role !== role),
  );
  return { ...unit, arguments: all, cleared: cleared.length ? cleared : undefined };
}

/**
 * Words take the place of the arguments that they overlap, and of the model's draft of their role,
 * unless they are to stand `beside` it. Nothing, if they overlap the head.
 */
export function setArgument(unit: Unit, role: string, span: Offsets, { beside = false } = {}) {
  if (!unit.head || span[0] >= span[1] || overlap(unit.head, span)) return;
  const replaced = unit.arguments?.filter(
    (one) => overlap(one.span, span) || (!beside && one.role === role && isDrafted(one)),
  );
  return edited(unit, replaced ?? [], [{ role, span }]);
}

export const removeArgument = (unit: Unit, argument: Argument) => edited(unit, [argument], []);

/** The head gets this role's arguments from the nearest earlier head that has others. */
export function carry(units: Unit[], at: number, role: string): Unit | undefined {
  const unit = units[at];
  const of = (one: Unit) => one.arguments?.filter((argument) => argument.role === role) ?? [];
  const spans = (one: Unit) => `${of(one).map(({ span }) => span)}`;
  const earlier = units.slice(0, at).filter((one) => of(one).length);
  // Pressed again, it goes on to the one before.
  const taken = unit && earlier.findIndex((one) => spans(one) === spans(unit));
  const last = taken >= 0 && !of(unit).some(isDrafted) && earlier.slice(0, taken).at(-1);
  const source = last || earlier.at(-1);
  if (!unit?.head || !source) return;
  const added = of(source).filter(({ span }) => !overlap(unit.head, span));
  const replaced = unit.arguments?.filter(
    (one) => one.role === role || added.some(({ span }) => overlap(span, one.span)),
  );
  return added.length ? edited(unit, replaced ?? [], added.map(adopted)) : undefined;
}

/** After an edit of heads or units: a head that moved keeps its labels, and awaits a new draft. */
export function follow(before: Unit[], after: Unit[]): Unit[] {
  const isGone = ({ head }: Unit) => head && !after.some((one) => same(one.head, head));
  return after.map((unit) => {
    const { start, end, head } = unit;
    const old =
      before.find((one) => same(one.head, head)) ??
      before.find((one) => isGone(one) && overlap([one.start, one.end], head));
    if (!head || !old || (same(old.head, head) && old.start === start && old.end === end))
      return unit;
    const kept = old.arguments?.filter(({ span }) => !overlap(span, head));
    const moved = { ...unit, event: old.event ?? unit.event };
    return kept ? { ...moved, arguments: kept, cleared: old.cleared, is_stale: true } : moved;
  });
}

export const awaitsDraft = (unit: Unit) => Boolean(unit.head && (unit.is_stale || !unit.arguments));

/** The model's new draft replaces its old one, around what the person has set. */
export function withDraft(unit: Unit, draft: Argument[]): Unit {
  const set = unit.arguments?.filter((one) => !isDrafted(one)) ?? [];
  const free = draft.filter(
    ({ role, span }) =>
      !unit.cleared?.includes(role) &&
      !set.some((one) => one.role === role || overlap(one.span, span)),
  );
  return { ...unit, arguments: inOrder([...set, ...free]), is_stale: undefined };
}

/**
 * Accepting makes every argument the person's. A head without a list of them gets an empty one
 * only if someone has looked: a model learns from that list that there are none.
 */
export function asAccepted(units: Unit[], { isChecked = false } = {}): Unit[] {
  const hasLists = isChecked || units.some((unit) => unit.arguments);
  return units.map((unit) => ({
    ...unit,
    arguments: hasLists ? (unit.arguments ?? []).map(adopted) : undefined,
    cleared: undefined,
    is_stale: undefined,
  }));
}
