/** Which heads and arguments are marked to be checked. */

import { hasHead, same } from "./edits";
import type { Place, Row } from "./rows";
import type { Argument, Unit } from "./types";

/** At most this share of a prediction's heads is marked, and as much of its arguments. */
const MARKED = 0.2;
/** What the model is this sure of is never marked. */
const SURE = 0.8;

/** The confidence under which one of these is among the least sure. */
function barOf(rated: { confidence?: number }[]): number {
  const all = rated.flatMap(({ confidence }) => confidence ?? []).sort((a, b) => a - b);
  return all.length ? Math.min(SURE, all.at(Math.ceil(MARKED * all.length)) ?? SURE) : 0;
}

/** The model's confidence in a head that is still its own. */
export const confidenceOf = (row: Row, { head }: Unit) =>
  row.predicted?.find((one) => same(one.head, head))?.confidence;

export type Doubts = ReturnType<typeof doubtsIn>;

/** The prediction sets the bars, so checking one doubt marks no other in its place. */
export function doubtsIn(rows: Row[]) {
  const predicted = rows.flatMap((row) => row.predicted ?? []);
  const headBar = barOf(predicted);
  const argumentBar = barOf(predicted.flatMap((unit) => unit.arguments ?? []));
  const isHead = (row: Row, unit: Unit) =>
    !row.accepted && (confidenceOf(row, unit) ?? 1) < headBar;
  const isArgument = ({ confidence = 1 }: Argument) => confidence < argumentBar;
  const found = rows.flatMap((row, sentence) =>
    row.units.flatMap((one, unit): [Place, number | undefined][] => {
      if (!hasHead(row.text, one)) return [[{ sentence, unit }, -1]];
      const doubted = one.arguments?.filter(isArgument) ?? [];
      return [
        ...(isHead(row, one) ? [[{ sentence, unit }, confidenceOf(row, one)] as const] : []),
        ...doubted.map(
          ({ span, confidence }) => [{ sentence, unit, argument: span }, confidence] as const,
        ),
      ].map(([place, confidence]) => [place, confidence]);
    }),
  );
  return {
    isHead,
    isArgument,
    /** Units without a head, and then the marked, the likeliest to be wrong first. */
    places: found.sort(([, a = 0], [, b = 0]) => a - b).map(([place]) => place),
  };
}

/** The one after this place, going round. From anywhere else, the first. */
export function nextDoubt({ places }: Doubts, from: Place): Place | undefined {
  const key = ({ sentence, unit, argument }: Place) => `${[sentence, unit, argument]}`;
  const at = places.findIndex((place) => key(place) === key(from));
  return at >= 0 && places.length === 1 ? undefined : places[(at + 1) % places.length];
}

/** A sentence is entered at the first unit that needs a look. */
export function enter({ places }: Doubts, sentence: number): Place {
  const units = places.filter((place) => place.sentence === sentence).map(({ unit }) => unit);
  return { sentence, unit: units.length ? Math.min(...units) : 0 };
}
