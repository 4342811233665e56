import { useLocalStorage } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";

import { queryClient } from "../api/queries";
import { useScheme } from "../api/useScheme";
import { isReview } from "../features/editor/openItem";
import { awaitsPrediction } from "../features/editor/saveStatus";
import type { Editing } from "../features/editor/useEditing";
import { type Edit, reparse } from "./reparsing";
import type { Gesture } from "./tree/gestures";
import { leavesOf } from "./tree/leaves";
import { bare, decide, type Draft, hasNode, pinsBeyond } from "./tree/pins";
import { carried, covering } from "./tree/places";
import { cut, mergeAll } from "./tree/segmenting";
import { find, keyOf, same, spanOf } from "./tree/spans";
import type { ArticleWork, Node, Pin, Span, TreeLabels } from "./types";
import { canReparse, fetchParse, hasOwnSegments, parseQuery, useParse } from "./useParse";

export type Tree = ReturnType<typeof useTree>;

/** What an edit did. */
interface Outcome {
  number: number;
  edit: unknown;
  /** The nodes that it was about. */
  spans: Span[];
  byHand: Node[];
  displaced: Pin[];
  merged?: Span;
}

/** A reviewer starts from someone's answer, whose pins need not account for all of its tree. */
function ownPins(work: ArticleWork, { pins }: TreeLabels): Pin[] | undefined {
  const theirs = work.answers.map(({ labels }) => JSON.stringify(labels.pins));
  return isReview(work) && (!pins?.length || theirs.includes(JSON.stringify(pins)))
    ? undefined
    : pins;
}

/** What stays the same object from an edit to the parser's answer, and no longer. */
const editOf = ({ pins, nodes }: TreeLabels) => pins ?? nodes;

/**
 * The tree, its pins and the ways to change them.
 *
 * A gesture is applied by hand and saved at once, so it never depends on the server. The parser's
 * answer then takes its place, as part of the same step of undo.
 */
export function useTree(work: ArticleWork, editing: Editing<ArticleWork>) {
  const { labels: now, previous = now } = editing;
  const { nodes, segments } = now;
  const result = work.prediction?.result;
  const leaves = useMemo(() => leavesOf(work.content, segments), [work.content, segments]);
  const predicted = useMemo(
    () => result && carried(result.nodes, result.segments, segments),
    [result, segments],
  );
  const before = useMemo(
    () => carried(previous.nodes, previous.segments, segments),
    [previous, segments],
  );
  const scheme = useScheme(work.project);
  // Pins set a person's decisions apart from a prediction, and only clutter where there is none.
  const usesPins = predicted !== undefined || awaitsPrediction(work);
  const pins = useMemo(
    () => (usesPins ? (ownPins(work, now) ?? pinsBeyond(predicted ?? [], now.nodes)) : []),
    [usesPins, work, now, predicted],
  );
  const keysOf = (some: Pin[]) => new Set(some.map(({ span }) => keyOf(span)));
  const [pinned, checked] = [keysOf(pins), keysOf(pins.filter((pin) => pin.relation))];
  const draft: Draft = { nodes, pins, segments };
  const [isWanted, setWanted] = useLocalStorage({
    key: "wenmai.reparse",
    defaultValue: true,
    getInitialValueInEffect: false,
  });
  const isReparsing = isWanted && canReparse(work);
  const [last, setLast] = useState<Outcome>();
  const parsing = useMutation({
    mutationFn: (edit: Edit) =>
      reparse((asked) => fetchParse(work, { ...asked, strategy: "both", rebuild: true }), edit),
  });
  const isCurrent = last?.edit === editOf(editing.labels);
  const isPending = isCurrent && parsing.isPending;
  const figures = useParse(
    work,
    { ...draft, strategy: "both", rebuild: false },
    { isPaused: isPending },
  );

  // A tree that awaits the parser has stand-in labels, which must not pass for survivors.
  const settled = isPending ? parsing.variables.survivors : nodes;
  // Saved without pins, a tree counts as the person's own if a model comes later.
  const store = (next: Draft) =>
    editing.edit({
      nodes: next.nodes,
      pins: usesPins ? next.pins : undefined,
      ...(next.segments && { segments: next.segments }),
    });
  /** Store an edit. With `request`, the parser's answer to it follows. */
  function change(next: Draft, outcome: Partial<Outcome>, request?: Omit<Edit, "edited">) {
    const labels = store(next);
    const number = (last?.number ?? 0) + 1;
    setLast({
      number,
      displaced: [],
      spans: [],
      ...outcome,
      edit: editOf(labels),
      byHand: labels.nodes,
    });
    if (!request) return parsing.reset();
    const edited = { nodes: labels.nodes, pins: labels.pins ?? [], segments: labels.segments };
    parsing.mutate(
      { ...request, edited },
      {
        onSuccess({ nodes, parse }) {
          const question = { ...edited, nodes, strategy: "both", rebuild: false } as const;
          if (parse) queryClient.setQueryData(parseQuery(work, question).queryKey, parse);
          editing.amend(labels, { nodes, pins: edited.pins });
        },
      },
    );
  }
  /** A cut or a merge left the tree as it was. No later gesture brings what the parser made of it. */
  function asking(survivors: Node[]) {
    const earlier = isPending ? parsing.variables.before : draft;
    if (isReparsing)
      return { survivors, before: hasOwnSegments(work, draft) ? earlier : undefined };
  }
  const isChanged = (node: Node) => !hasNode(before, node);
  const outcome = isCurrent ? last : undefined;

  return {
    ...draft,
    draft,
    scheme,
    usesPins,
    /** The nodes that a person made or confirmed. */
    decided: nodes.filter((node) => !usesPins || pinned.has(keyOf(spanOf(node)))),
    isPinned: (span: Span) => pinned.has(keyOf(span)),
    /** Whether a person has chosen or confirmed its relation. */
    isChecked: (span: Span) => checked.has(keyOf(span)),
    leaves,
    size: leaves.length,
    rated: figures.data?.nodes ?? predicted ?? [],
    trace: figures.data?.trace ?? [],
    /** The prediction's own nodes, on its own segments. */
    predicted: result?.nodes,
    isPredicted: predicted !== undefined,
    canReparse: canReparse(work),
    isReparsing,
    isPending,
    isBusy: isPending || figures.isFetching,
    error: isCurrent ? parsing.error : null,
    editNumber: last?.number,
    displaced: outcome?.displaced ?? [],
    merged: outcome?.merged,
    /** The nodes that the parser changed after the last edit, besides those that it was about. */
    elsewhere: outcome
      ? nodes
          .filter((node) => isChanged(node) && !hasNode(outcome.byHand, node))
          .map(spanOf)
          .filter((span) => !outcome.spans.some((other) => same(other, span)))
      : [],
    isChanged,

    apply(gesture: Gesture) {
      const { displaced, ...next } = decide(draft, gesture);
      const spans = gesture.pins.map(({ span }) => span);
      change(next, { displaced, spans, merged: gesture.merged }, asking(settled));
    },
    /** Cut a segment. The halves are pinned as a node, and the parser gives just that its label. */
    cut(offset: number) {
      if (!segments) return;
      const next = cut(scheme, { nodes, pins, segments }, offset);
      const only = covering(next.segments, [offset - 1, offset + 1]);
      if (!find(next.nodes, only)) return change(next, {});
      const survivors = next.nodes.filter((node) => !same(spanOf(node), only));
      const pinned = { ...next, pins: [...next.pins, { span: only }] };
      const request = { survivors, only, before: { ...pinned, nodes: survivors } };
      change(pinned, { spans: [only] }, isReparsing ? request : undefined);
    },
    /** Make one segment of a range. Nothing is parsed again. */
    merge(range: Span) {
      if (!segments) return;
      const { displaced = [], ...next } = mergeAll({ nodes, pins, segments }, range);
      change(next, { displaced });
    },
    /** Take a tree as it is, with its `chosen` nodes pinned. Nothing is parsed again. */
    adopt: (taken: Draft & { chosen: Node[] }) =>
      store(decide(taken, { nodes: taken.nodes, pins: pinsBeyond([], taken.chosen) })),
    release(released: Pin[]) {
      const losesLabel = (node: Node) =>
        released.some((pin) => (pin.relation || pin.center) && same(pin.span, spanOf(node)));
      const rest = pins.filter((pin) => !released.includes(pin));
      const survivors = settled.filter((node) => !losesLabel(node));
      change(
        { ...draft, pins: rest },
        { spans: released.map(({ span }) => span) },
        asking(survivors),
      );
    },
    setReparsing(on: boolean) {
      setWanted(on);
      if (on && ownPins(work, editing.labels)) change(draft, {}, { survivors: settled });
    },
    /** Ask the parser again, after it failed to answer. */
    retry: () => change(draft, { spans: last?.spans ?? [] }, parsing.variables),
    restore: () =>
      store({ nodes: (result?.nodes ?? []).map(bare), pins: [], segments: result?.segments }),
    clear: () => store({ nodes: [], pins: [] }),
  };
}
