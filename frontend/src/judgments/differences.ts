// Where answers to one sentence differ, cut into pieces that can be chosen one by one.
import { same, sameUnits, spelled } from "./edits";
import type { Argument, Offsets, Unit } from "./types";

/** What lies between two unit boundaries that every answer has. */
export interface Stretch {
  range: Offsets;
  sides: Unit[][];
}

const within = (units: Unit[], [from, to]: Offsets) =>
  units.filter(({ start, end }) => from < end && start < to);

export const hasSide = (units: Unit[], { range }: Stretch, side: Unit[]) =>
  sameUnits(within(units, range), side);

export const differs = ({ sides }: Stretch) => new Set(sides.map(spelled)).size > 1;

/** Those of a unit's arguments that not every answer gives its head. */
export const disputed = ({ sides }: Stretch, { head, arguments: all = [] }: Unit): Argument[] =>
  all.filter(({ role, span }) => {
    const has = (unit: Unit) =>
      unit.arguments?.some((one) => one.role === role && same(one.span, span));
    const rivals = sides.flatMap((side) => side.filter((unit) => same(unit.head, head)));
    return rivals.length < sides.length || !rivals.every(has);
  });

/** The whole sentence, in order. It is one stretch if anyone says that it has no head. */
export function stretches(answers: Unit[][], length: number): Stretch[] {
  const cuts = answers[0]
    .slice(1)
    .map(({ start }) => start)
    .filter((cut) => answers.every((units) => units.some(({ start }) => start === cut)));
  return [0, ...cuts].map((from, at) => {
    const range = [from, cuts[at] ?? length];
    return { range, sides: answers.map((units) => within(units, range)) };
  });
}

/** Put one side in a sentence. Where free edits have moved its edges, all of that answer comes. */
export function take(units: Unit[], { range }: Stretch, answer: Unit[]): Unit[] {
  const [from, to] = range;
  const replaced = within(units, range);
  if (replaced.at(0)?.start !== from || replaced.at(-1)?.end !== to) return answer;
  return [
    ...units.filter(({ end }) => end <= from),
    ...within(answer, range),
    ...units.filter(({ start }) => start >= to),
  ];
}
