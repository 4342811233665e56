import { useEffect, useEffectEvent, useMemo, useState } from "react";

import { isReview } from "../features/editor/openItem";
import { describe } from "../features/editor/saveStatus";
import { type Editing, useOnUndo } from "../features/editor/useEditing";
import * as edits from "./edits";
import {
  enter,
  filled,
  firstChange,
  firstUnits,
  indexOf,
  isComplete,
  nextDoubt,
  nextUnaccepted,
  type Place,
  places,
  predictedUnits,
  type Row,
  toRows,
} from "./rows";
import type { JudgmentWork, Offsets, SentenceLabels, Unit } from "./types";
import { usePatterns } from "./usePatterns";

interface Options {
  leave: () => void;
  /** Something other than the labels keeps them from being submitted. */
  isHeld: boolean;
}

const NO_SENTENCE = { text: "", cuts: [], candidates: [], units: [], accepted: false };

export type Heads = ReturnType<typeof useHeads>;

/** Gives a draft that was begun by hand the prediction, wherever the person has done nothing. */
function useLatePrediction(work: JudgmentWork, editing: Editing<JudgmentWork>, rows: Row[]) {
  const fill = useEffectEvent(() => {
    if (!isReview(work)) editing.fill((labels) => filled(rows, labels));
  });
  const prediction = work.prediction?.id;
  useEffect(() => {
    if (prediction) fill();
  }, [prediction]);
}

/** Which patterns a person chose. One that its head would get anyway is known until they leave. */
function useChosenPatterns() {
  const [chosen, setChosen] = useState<string[]>([]);
  const keyOf = ({ text }: Row, { head, pattern }: Unit) => JSON.stringify([text, head, pattern]);
  return {
    has: (row: Row, unit: Unit) =>
      edits.hasOwnPattern(row, unit) || chosen.includes(keyOf(row, unit)),
    add: (row: Row, unit: Unit) => setChosen([...chosen, keyOf(row, unit)]),
  };
}

/** Where the annotator is in a judgment, and what they can do there. Undefined: not possible now. */
export function useHeads(
  work: JudgmentWork,
  editing: Editing<JudgmentWork>,
  { leave, isHeld }: Options,
) {
  const { labels } = editing;
  const patterns = usePatterns(work.project);
  const { scheme } = patterns;
  const rows = useMemo(() => toRows(work, labels, scheme), [work, labels, scheme]);
  const byHand = useChosenPatterns();
  const [chosen, go] = useState<Place>();
  useLatePrediction(work, editing, rows);
  useOnUndo(editing, (before, after) => go(firstChange(before, after) ?? chosen));

  const wanted = chosen ?? enter(rows, nextUnaccepted(rows, -1) ?? 0);
  const row: Row = rows.at(wanted.sentence) ?? { ...NO_SENTENCE, scheme };
  const { units } = row;
  const at = Math.max(0, Math.min(wanted.unit, units.length - 1)); // a restore may have taken it
  const place = { sentence: wanted.sentence, unit: at };
  const unit = units.at(at);

  const withSentence = (sentence: number, changes: SentenceLabels) => ({
    sentences: labels.sentences.with(sentence, changes),
  });
  function change(next: Unit[], to: Place = place) {
    const { text, accepted } = rows[to.sentence];
    const changes = { units: next, accepted: accepted && isComplete(text, next) };
    editing.edit(withSentence(to.sentence, changes));
    go(to);
  }
  /** An action that makes this edit, unless it would change nothing. */
  const offer = (next?: Unit[], unit = at) =>
    next && !edits.sameUnits(next, units) ? () => change(next, { ...place, unit }) : undefined;
  /** An edit that moves a head's edges leaves it the pattern that a person chose. */
  function reshape(next: Unit[], to: Place) {
    const target = rows[to.sentence];
    const old = target.units.find(({ head }) => edits.overlap(head, next[to.unit].head));
    if (!old || !byHand.has(target, old)) return change(next, to);
    const kept = edits.setPattern(next, to.unit, old.pattern);
    byHand.add(target, kept[to.unit]);
    change(kept, to);
  }
  function choosePattern(pattern: string) {
    const next = edits.setPattern(units, at, pattern);
    byHand.add(row, next[at]);
    change(next);
  }
  function bringBackUnits() {
    const earlier = editing.past.map(({ sentences }) => sentences[place.sentence].units);
    change(earlier.findLast(({ length }) => length) ?? firstUnits(row));
  }
  const goTo = (target?: Place) => target && (() => go(target));

  const status = describe(editing.state, work);
  const isDone = status === "submitted" || status === "imported";
  const lacking = rows.findIndex((other) => !isComplete(other.text, other.units));
  const canSubmit = lacking < 0 && !isHeld && rows.length > 0;
  const following = nextUnaccepted(rows, place.sentence);
  const acceptRest = () =>
    editing.submit({ sentences: labels.sentences.map((one) => ({ ...one, accepted: true })) });
  function accept() {
    if (following === undefined) return acceptRest();
    editing.edit(withSentence(place.sentence, { units, accepted: true }));
    go(enter(rows, following));
  }
  const canAccept = following === undefined ? canSubmit : isComplete(row.text, units);
  const all = places(rows);
  const canSplit = work.split_units;

  return {
    patterns,
    rows,
    row,
    unit,
    place,
    isDone,
    isLast: following === undefined,
    /** The first sentence that has a unit without a head, or -1. */
    lacking,
    canSplit,
    choices: edits.choices(row, unit ?? edits.blank(row)[0]),
    go,
    toUnit: (by: -1 | 1) => goTo(all[indexOf(all, place) + by]),
    toSentence: (by: -1 | 1) => goTo(rows[place.sentence + by] && enter(rows, place.sentence + by)),
    toDoubt: goTo(nextDoubt(rows, place)),
    accept: isDone ? leave : canAccept ? accept : undefined,
    acceptRest: canSubmit && !isDone ? acceptRest : undefined,
    submit: acceptRest,
    undo: editing.undo,

    /** Makes a span of any sentence a head. Not possible if it is one, or if it crosses units. */
    mark(sentence: number, head: Offsets, { isExtra = false } = {}) {
      const target = rows[sentence];
      const edit = isExtra && canSplit ? edits.addHead : edits.setHead;
      const next = edit(target, target.units, head);
      const found = next.findIndex((other) => edits.same(other.head, head));
      if (found < 0 || edits.sameUnits(next, target.units)) return undefined;
      return () => reshape(next, { sentence, unit: found });
    },
    pick: (head: Offsets) => offer(edits.setHead(row, units, head)),
    moveEdge(edge: 0 | 1, by: -1 | 1) {
      const next = edits.moveEdge(row, units, at, edge, by);
      return edits.sameUnits(next, units) ? undefined : () => reshape(next, place);
    },
    setPattern: (pattern: string) => (unit?.head ? () => choosePattern(pattern) : undefined),
    split: canSplit ? offer(edits.split(row, units, at)) : undefined,
    splitAt: (cut: number) => offer(edits.splitAt(row, units, at, cut)),
    merge: (side: -1 | 1) => offer(edits.merge(units, at, side), Math.min(at, at + side)),
    removeHead: offer(edits.removeHead(units, at)),
    toggleNoHead: units.length ? () => change([]) : bringBackUnits,
    restore: offer(predictedUnits(row)),
  };
}
