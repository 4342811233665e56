/** Which heads and arguments are marked to be checked. */

import { hasHead, same } from "./edits";
import type { Place, Row } from "./rows";
import type { Argument, PredictedUnit, Unit } from "./types";

/** At most this share of a prediction's heads is marked, and as much of its arguments. */
const MARKED = 0.2;
/** What the model is this sure of is never marked. */
const SURE = 0.9;

/** The lowest is the likeliest to be wrong. A head on which the sources differ comes first. */
const rankOf = (rated?: Pick<PredictedUnit, "confidence" | "disagreement">) =>
  (rated?.confidence ?? 1) - (rated?.disagreement ? 1 : 0);

/** The rank under which one of these is marked. */
function barOf(rated: { confidence?: number }[]): number {
  const ranks = rated.map(rankOf).sort((a, b) => a - b);
  return ranks.length ? Math.min(SURE, ranks.at(Math.ceil(MARKED * ranks.length)) ?? SURE) : 0;
}

/** What the prediction says of a head that nobody has changed. */
export const ratingOf = (row: Row, { head }: Unit) =>
  row.predicted?.find((one) => same(one.head, head));

export type Doubts = ReturnType<typeof doubtsIn>;

/** The thresholds come from the prediction, so checking one doubt marks no other in its place. */
export function doubtsIn(rows: Row[]) {
  const predicted = rows.flatMap((row) => row.predicted ?? []);
  const headBar = barOf(predicted);
  const argumentBar = barOf(predicted.flatMap((unit) => unit.arguments ?? []));
  const isHead = (row: Row, unit: Unit) => !row.accepted && rankOf(ratingOf(row, unit)) < headBar;
  const isArgument = (argument: Argument) => rankOf(argument) < argumentBar;
  const found: { place: Place; rank: number }[] = [];
  for (const [sentence, row] of rows.entries()) {
    for (const [unit, one] of row.units.entries()) {
      const place = { sentence, unit };
      if (!hasHead(row.text, one)) found.push({ place, rank: -2 });
      else if (isHead(row, one)) found.push({ place, rank: rankOf(ratingOf(row, one)) });
      for (const argument of one.arguments?.filter(isArgument) ?? [])
        found.push({ place: { ...place, argument: argument.span }, rank: rankOf(argument) });
    }
  }
  return {
    isHead,
    isArgument,
    /** Units without a head, and then the marked, the likeliest to be wrong first. */
    places: found.sort((a, b) => a.rank - b.rank).map(({ place }) => place),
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
