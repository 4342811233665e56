// Between a judgment's units, and places in its sentences run together.
import type { Place } from "../api/types";
import type { Spot } from "../ui/desk";
import { characters, slice } from "../ui/offsets";
import type { HeadLabels, Judgment, Unit } from "./types";

const QUOTED = 12; // characters

const lengthsOf = ({ sentences }: Judgment) => sentences.map(({ text }) => characters(text).length);

/** A unit's head, or else the unit, or else the whole sentence. */
export function spotOf(judgment: Judgment, sentence: number, unit?: Unit): Spot | undefined {
  const text = judgment.sentences.at(sentence)?.text;
  if (text === undefined) return;
  const lengths = lengthsOf(judgment);
  const before = lengths.slice(0, sentence).reduce((sum, length) => sum + length, 0);
  const [start, end] = unit?.head ?? [unit?.start ?? 0, unit?.end ?? lengths[sentence]];
  return {
    about: unit?.head ? "head" : "passage",
    place: [before + start, before + end],
    name: end - start > QUOTED ? `${slice(text, start, start + QUOTED)}…` : slice(text, start, end),
    shape: unit && `${unit.start} ${unit.end}`,
  };
}

/** The unit in which a place begins. */
export function unitAt(judgment: Judgment, labels: HeadLabels, [start]: Place) {
  const lengths = lengthsOf(judgment);
  let [sentence, offset] = [0, start];
  while (sentence < lengths.length - 1 && offset >= lengths[sentence])
    offset -= lengths[sentence++];
  const units = labels.sentences.at(sentence)?.units ?? [];
  return {
    sentence,
    unit: Math.max(
      units.findIndex(({ end }) => offset < end),
      0,
    ),
  };
}
