/** Each sentence with its labels and the model's view of it, and the order of attention. */

import { blank, choices, type Context, same } from "./edits";
import type { HeadLabels, JudgmentWork, SentenceLabels, TaggedSentence, Unit } from "./types";

const SURE = 0.8;
const CLOSE_RIVAL = 0.2;

export interface Row extends Context, SentenceLabels {
  predicted?: Unit[];
  boundaries?: Pick<TaggedSentence, "starts" | "ends">;
}

export interface Place {
  sentence: number;
  unit: number;
}

export function toRows(work: JudgmentWork, labels: HeadLabels): Row[] {
  return work.content.sentences.map(({ text, cuts }, at) => {
    const tagged = work.prediction?.result.sentences[at];
    const tagging = tagged?.[work.split_units ? "split" : "whole"];
    return {
      text,
      cuts,
      ...labels.sentences[at],
      candidates: tagging?.candidates ?? [],
      predicted: tagging?.units.map(({ start, end, head, pattern }) => ({
        start,
        end,
        head,
        pattern,
      })),
      boundaries: tagged,
    };
  });
}

/** What a sentence goes back to when it is to have a head after all. */
export const firstUnits = (row: Row) => (row.predicted?.length ? row.predicted : blank(row));

export const isComplete = (units: Unit[]) => units.every(({ head }) => head);

/** Whether a head is still the model's own, unchecked, and either unsure or closely rivalled. */
export function isDoubtful(row: Row, unit: Unit): boolean {
  const isModels = row.predicted?.some(
    (own) => same(own.head, unit.head) && own.start === unit.start && own.end === unit.end,
  );
  if (row.accepted || !isModels) return false;
  return choices(row, unit).some(({ span, confidence }) =>
    same(span, unit.head) ? confidence < SURE : confidence >= CLOSE_RIVAL,
  );
}

const needsALook = (row: Row, unit: Unit) => !unit.head || isDoubtful(row, unit);

/** A sentence is entered at the first unit that needs a look. */
export function enter(rows: Row[], sentence: number): Place {
  const row = rows[sentence];
  return {
    sentence,
    unit: Math.max(
      0,
      row.units.findIndex((unit) => needsALook(row, unit)),
    ),
  };
}

/** Every unit in reading order. A sentence without a head counts as one. */
export const places = (rows: Row[]): Place[] =>
  rows.flatMap(({ units }, sentence) =>
    Array.from({ length: units.length || 1 }, (_, unit) => ({ sentence, unit })),
  );

export const indexOf = (all: Place[], place: Place) =>
  all.findIndex(({ sentence, unit }) => sentence === place.sentence && unit === place.unit);

/** What follows an index, going round to end just before it. */
const after = <T>(all: T[], at: number) => [...all.slice(at + 1), ...all.slice(0, at)];

export function nextDoubt(rows: Row[], from: Place): Place | undefined {
  const all = places(rows);
  return after(all, indexOf(all, from)).find(({ sentence, unit }) => {
    const row = rows[sentence];
    return row.units.length > 0 && needsALook(row, row.units[unit]);
  });
}

export const nextUnaccepted = (rows: Row[], from: number): number | undefined =>
  after([...rows.keys()], from).find((at) => !rows[at].accepted);
