import { useEffect, useEffectEvent, useMemo, useState } from "react";

import { isReview } from "../features/editor/openItem";
import { describe } from "../features/editor/saveStatus";
import { type Editing, useOnUndo } from "../features/editor/useEditing";
import { useKept } from "../features/editor/useKept";
import { characters } from "../ui/offsets";
import * as roles from "./arguments";
import { doubtsIn, enter, nextDoubt } from "./doubts";
import * as edits from "./edits";
import {
  filled,
  firstChange,
  firstUnits,
  indexOf,
  isComplete,
  nextUnaccepted,
  type Place,
  places,
  predictedUnits,
  type Row,
  toRows,
} from "./rows";
import type { JudgmentWork, Offsets, SentenceLabels, Unit } from "./types";
import { useNames } from "./useNames";
import { useRedrafting } from "./useRedrafting";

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
  const names = useNames(work.project);
  const { scheme } = names;
  const rows = useMemo(() => toRows(work, labels, scheme), [work, labels, scheme]);
  const byHand = useChosenPatterns();
  const doubts = useMemo(() => doubtsIn(rows), [rows]);
  const [chosen, go] = useKept<Place | undefined>(work, "unit", undefined);
  useLatePrediction(work, editing, rows);
  useOnUndo(editing, (before, after) => go(firstChange(before, after) ?? chosen));

  const wanted = chosen ?? enter(doubts, nextUnaccepted(rows, -1) ?? 0);
  const row: Row = rows.at(wanted.sentence) ?? { ...NO_SENTENCE, scheme };
  const { units } = row;
  const at = Math.max(0, Math.min(wanted.unit, units.length - 1)); // a restore may have taken it
  const unit = units.at(at);
  const argument = roles.argumentAt(unit, wanted.argument);
  const here = { sentence: wanted.sentence, unit: at };
  const place: Place = { ...here, argument: argument?.span };
  const hasRoles = Boolean(scheme.roles);
  const redrafting = useRedrafting(work, editing, row, place.sentence);

  const withSentence = (sentence: number, changes: SentenceLabels) => ({
    sentences: labels.sentences.with(sentence, changes),
  });
  /** New arguments are drafted for a head that has moved, so its sentence needs another look. */
  function put(next: Unit[], to: Place = here) {
    const { text, accepted, units: before } = rows[to.sentence];
    const isNew = (one: Unit) =>
      one.is_stale || !before.some((old) => edits.same(old.head, one.head));
    const stays = accepted && isComplete(text, next) && !(hasRoles && next.some(isNew));
    const changes = { units: stays ? roles.asAccepted(next) : next, accepted: stays };
    editing.edit(withSentence(to.sentence, changes));
    go(to);
  }
  const change = (next: Unit[], to: Place = here) =>
    put(roles.follow(rows[to.sentence].units, next), to);
  const withUnit = (next?: Unit, span?: Offsets) =>
    next && (() => put(units.with(at, next), { ...here, argument: span }));
  /** An action that makes this edit, unless it would change nothing. */
  const offer = (next?: Unit[], unit = at) =>
    next && !edits.sameUnits(next, units) ? () => change(next, { ...here, unit }) : undefined;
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
    put(earlier.findLast(({ length }) => length) ?? firstUnits(row));
  }
  const goTo = (target?: Place) => target && (() => go(target));

  const status = describe(editing.state, work);
  const isDone = status === "submitted" || status === "imported";
  const lacking = rows.findIndex((other) => !isComplete(other.text, other.units));
  const canSubmit = lacking < 0 && !isHeld && rows.length > 0;
  const following = nextUnaccepted(rows, place.sentence);
  const accepted = (one: SentenceLabels, isChecked = false) =>
    one.accepted ? one : { units: roles.asAccepted(one.units, { isChecked }), accepted: true };
  const submit = ({ sentences }: typeof labels) =>
    editing.submit({ sentences: sentences.map((one) => accepted(one)) });
  const acceptRest = () => submit(labels);
  function accept() {
    const next = withSentence(place.sentence, accepted(labels.sentences[place.sentence], hasRoles));
    if (following === undefined) return submit(next);
    editing.edit(next);
    go(enter(doubts, following));
  }
  function toArgument(by: -1 | 1) {
    const spans = [undefined, ...(unit?.arguments ?? []).map(({ span }) => span)];
    const next = spans.at((spans.indexOf(argument?.span) + by) % spans.length);
    return spans.length > 1 ? () => go({ ...here, argument: next }) : undefined;
  }
  function moveArgumentEdge(edge: 0 | 1, by: -1 | 1) {
    const span = argument?.span.with(edge, argument.span[edge] + by);
    if (!unit || !argument || !span || span[0] < 0 || span[1] > characters(row.text).length) return;
    const others = roles.removeArgument(unit, argument);
    const isFree = !others.arguments?.some((one) => edits.overlap(one.span, span));
    return isFree ? withUnit(roles.setArgument(others, argument.role, span), span) : undefined;
  }
  const canAccept = following === undefined ? canSubmit : isComplete(row.text, units);
  const all = places(rows);
  const predicted = predictedUnits(row);
  const canSplit = work.split_units;

  return {
    names,
    rows,
    row,
    unit,
    place,
    argument,
    hasRoles,
    doubts,
    cannotDraft: redrafting.hasFailed,
    isDone,
    isLast: following === undefined,
    /** The first sentence that has a unit without a head, or -1. */
    lacking,
    canSplit,
    choices: edits.choices(row, unit ?? edits.blank(row)[0]),
    go,
    toUnit: (by: -1 | 1) => goTo(all[indexOf(all, place) + by]),
    toSentence: (by: -1 | 1) =>
      goTo(rows[place.sentence + by] && enter(doubts, place.sentence + by)),
    toDoubt: goTo(nextDoubt(doubts, place)),
    toArgument,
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
      return edits.sameUnits(next, units) ? undefined : () => reshape(next, here);
    },
    setPattern: (pattern: string) => (unit?.head ? () => choosePattern(pattern) : undefined),
    setEvent: (event?: string) =>
      unit?.head ? () => change(edits.setEvent(units, at, event)) : undefined,
    split: canSplit ? offer(edits.split(row, units, at)) : undefined,
    splitAt: (cut: number) => offer(edits.splitAt(row, units, at, cut)),
    merge: (side: -1 | 1) => offer(edits.merge(units, at, side), Math.min(at, at + side)),
    removeHead: offer(edits.removeHead(units, at)),
    toggleNoHead: units.length ? () => change([]) : bringBackUnits,
    restore: predicted && !edits.sameUnits(predicted, units) ? () => put(predicted) : undefined,

    setArgument: (role: string, span: Offsets, beside: boolean) =>
      withUnit(unit && roles.setArgument(unit, role, span, { beside })),
    removeArgument: withUnit(unit && argument && roles.removeArgument(unit, argument)),
    moveArgumentEdge,
    carry: withUnit(scheme.roles && roles.carry(units, at, scheme.roles[0].name)),
    /** A sentence that was accepted before the scheme had roles gets its draft when it is open. */
    reopen:
      hasRoles && row.accepted && redrafting.canDraft && units.some(roles.awaitsDraft)
        ? () => editing.edit(withSentence(place.sentence, { units, accepted: false }))
        : undefined,
  };
}
