/** Each sentence with its labels and the model's view of it, and the order of attention. */

import type { Scheme } from "../api/types";
import { blank, type Context, hasHead, holds, sameUnits } from "./edits";
import type {
  HeadLabels,
  JudgmentWork,
  Offsets,
  PredictedUnit,
  SentenceLabels,
  TaggedSentence,
  Unit,
} from "./types";

export interface Row extends Context, SentenceLabels {
  predicted?: PredictedUnit[];
  /** A prediction from another system has none, and no candidates. */
  boundaries?: Pick<TaggedSentence, "starts" | "ends">;
}

export interface Place {
  sentence: number;
  unit: number;
  /** One of that unit's, if it is selected. */
  argument?: Offsets;
}

export function toRows(work: JudgmentWork, labels: HeadLabels, scheme: Scheme): Row[] {
  return work.content.sentences.map(({ text, cuts }, at) => {
    const tagged = work.prediction?.result.sentences[at];
    const tagging = tagged?.[work.split_units ? "split" : "whole"];
    return {
      text,
      cuts,
      scheme,
      ...labels.sentences[at],
      candidates: tagging?.candidates ?? [],
      predicted: tagging?.units,
      boundaries: tagged?.starts.length ? tagged : undefined,
    };
  });
}

/** A sentence's prediction as labels. Another system may have taken punctuation for a head. */
export const predictedUnits = ({ text, predicted, scheme }: Row): Unit[] | undefined =>
  predicted?.map(({ start, end, head, pattern, event, arguments: drafted }) => {
    if (!hasHead(text, { head })) return { start, end, head: null };
    const known = drafted?.filter(({ role }) => scheme.roles?.some(({ name }) => name === role));
    return {
      ...{ start, end, head, pattern },
      ...(scheme.events?.some(({ name }) => name === event) && { event }),
      ...(known && scheme.roles && { arguments: known }),
    };
  });

/** What a sentence goes back to when it is to have a head after all. */
export function firstUnits(row: Row): Unit[] {
  const predicted = predictedUnits(row);
  return predicted?.length ? predicted : blank(row);
}

/** The predicted units of a unit that waits for its head, as one of added words does. */
function filling(row: Row, unit: Unit): Unit[] {
  const predicted = unit.head ? [] : (predictedUnits(row) ?? []);
  const found = predicted.filter(({ head }) => head && holds(unit, head));
  const cuts = [unit.start, ...found.slice(1).map(({ start }) => start), unit.end];
  return found.length
    ? found.map((one, at) => ({ ...one, start: cuts[at], end: cuts[at + 1] }))
    : [unit];
}

/** Labels that were begun without the prediction, with it wherever they are still blank. */
export function filled(rows: Row[], labels: HeadLabels): HeadLabels {
  const fills = labels.sentences.map(({ units }, at) =>
    sameUnits(units, blank(rows[at]))
      ? (predictedUnits(rows[at]) ?? units)
      : units.flatMap((unit) => filling(rows[at], unit)),
  );
  const heads = (units: Unit[]) => units.filter(({ head }) => head).length;
  // Where the model finds no head, a blank sentence can also be a person's first step to one.
  if (fills.every((units, at) => heads(units) === heads(labels.sentences[at].units))) return labels;
  return { sentences: labels.sentences.map((one, at) => ({ ...one, units: fills[at] })) };
}

export const isComplete = (text: string, units: Unit[]) =>
  units.every((unit) => hasHead(text, unit));

/** The first place in `after` that is not as it was `before`. */
export function firstChange(before: HeadLabels, after: HeadLabels): Place | undefined {
  const pairs = after.sentences.map((now, at) => ({ now, old: before.sentences[at] }));
  const sentence = pairs.findIndex(({ now, old }) => !sameUnits(now.units, old.units));
  if (sentence < 0) {
    const accepted = pairs.findIndex(({ now, old }) => now.accepted !== old.accepted);
    return accepted < 0 ? undefined : { sentence: accepted, unit: 0 };
  }
  const { now, old } = pairs[sentence];
  const unit = now.units.findIndex((one, at) => !sameUnits([one], old.units.slice(at, at + 1)));
  return { sentence, unit: Math.max(0, unit) };
}

/** Every unit in reading order. A sentence without a head counts as one. */
export const places = (rows: Row[]): Place[] =>
  rows.flatMap(({ units }, sentence) =>
    Array.from({ length: units.length || 1 }, (_, unit) => ({ sentence, unit })),
  );

export const indexOf = (all: Place[], place: Place) =>
  all.findIndex(({ sentence, unit }) => sentence === place.sentence && unit === place.unit);

/** What follows an index, going round to end just before it. */
const after = <T>(all: T[], at: number) => [...all.slice(at + 1), ...all.slice(0, Math.max(0, at))];

export const nextUnaccepted = (rows: Row[], from: number): number | undefined =>
  after([...rows.keys()], from).find((at) => !rows[at].accepted);
