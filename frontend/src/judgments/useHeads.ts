import { useMemo, useState } from "react";

import { describe } from "../features/editor/saveStatus";
import type { Editing } from "../features/editor/useEditing";
import * as edits from "./edits";
import {
  enter,
  firstUnits,
  indexOf,
  isComplete,
  nextDoubt,
  nextUnaccepted,
  type Place,
  places,
  toRows,
} from "./rows";
import type { JudgmentWork, Offsets, Pattern, SentenceLabels, Unit } from "./types";

interface Options {
  leave: () => void;
  /** Something other than the labels keeps them from being submitted. */
  isHeld: boolean;
}

export type Heads = ReturnType<typeof useHeads>;

/** Where the annotator is in a judgment, and what they can do there. Undefined: not possible now. */
export function useHeads(
  work: JudgmentWork,
  editing: Editing<JudgmentWork>,
  { leave, isHeld }: Options,
) {
  const { labels } = editing;
  const rows = useMemo(() => toRows(work, labels), [work, labels]);
  const [chosen, go] = useState<Place>();
  const wanted =
    chosen ??
    enter(
      rows,
      Math.max(
        0,
        rows.findIndex(({ accepted }) => !accepted),
      ),
    );
  const row = rows[wanted.sentence];
  const { units } = row;
  const at = Math.max(0, Math.min(wanted.unit, units.length - 1)); // undo may have taken it away
  const place = { sentence: wanted.sentence, unit: at };
  const unit = units.at(at);

  const withSentence = (sentence: number, changes: SentenceLabels) => ({
    sentences: labels.sentences.with(sentence, changes),
  });
  function change(next: Unit[], to: Place = place) {
    const accepted = rows[to.sentence].accepted && isComplete(next);
    editing.edit(withSentence(to.sentence, { units: next, accepted }));
    go(to);
  }
  /** An action that makes this edit, unless it would change nothing. */
  const offer = (next: Unit[], unit = at) =>
    JSON.stringify(next) === JSON.stringify(units)
      ? undefined
      : () => change(next, { ...place, unit });
  const goTo = (target?: Place) => target && (() => go(target));

  const status = describe(editing.state, work);
  const isDone = status === "submitted" || status === "imported";
  const lacking = rows.findIndex((other) => !isComplete(other.units));
  const following = nextUnaccepted(rows, place.sentence);
  const acceptRest = () =>
    editing.submit({ sentences: labels.sentences.map((one) => ({ ...one, accepted: true })) });
  function accept() {
    if (following === undefined) return acceptRest();
    editing.edit(withSentence(place.sentence, { units, accepted: true }));
    go(enter(rows, following));
  }
  const all = places(rows);
  const canSplit = work.split_units;

  return {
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
    accept: isDone
      ? leave
      : isComplete(units) && (following !== undefined || !isHeld)
        ? accept
        : undefined,
    acceptRest: lacking < 0 && !isDone && !isHeld ? acceptRest : undefined,
    submit: acceptRest,

    /** Returns whether the span could be a head: one that crosses units cannot. */
    mark(sentence: number, head: Offsets, { isExtra = false } = {}): boolean {
      const target = rows[sentence];
      const edit = isExtra && canSplit ? edits.addHead : edits.setHead;
      const next = edit(target, target.units, head);
      const found = next.findIndex((other) => edits.same(other.head, head));
      if (found >= 0) change(next, { sentence, unit: found });
      return found >= 0;
    },
    pick: (head: Offsets) => offer(edits.setHead(row, units, head)),
    moveEdge: (edge: 0 | 1, by: -1 | 1) => offer(edits.moveEdge(row, units, at, edge, by)),
    setPattern: (pattern: Pattern) => offer(edits.setPattern(units, at, pattern)),
    split: canSplit ? offer(edits.split(row, units, at)) : undefined,
    splitAt: (cut: number) => offer(edits.splitAt(row, units, at, cut)),
    merge: (side: -1 | 1) => offer(edits.merge(units, at, side), Math.min(at, at + side)),
    removeHead: offer(edits.removeHead(units, at)),
    toggleNoHead: () => change(units.length ? [] : firstUnits(row)),
    restore: row.predicted && offer(row.predicted),
  };
}
