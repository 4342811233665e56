import { useLocalStorage } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";

import { queryClient } from "../api/queries";
import { useScheme } from "../api/useScheme";
import { isReview } from "../features/editor/openItem";
import { awaitsPrediction } from "../features/editor/saveStatus";
import type { Editing } from "../features/editor/useEditing";
import type { Gesture } from "./tree/gestures";
import { leavesOf } from "./tree/leaves";
import { bare, decide, type Draft, hasNode, pinsBeyond } from "./tree/pins";
import { carried } from "./tree/places";
import type { Segmented } from "./tree/segmenting";
import { find, keyOf, same, spanOf } from "./tree/spans";
import type { ArticleWork, Node, Pin, Span, TreeLabels } from "./types";
import { canReparse, fetchParse, parseQuery, useParse } from "./useParse";

export type Tree = ReturnType<typeof useTree>;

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
  const [last, setLast] = useState<{ edit: unknown; displaced: Pin[]; merged?: Span }>();
  const parsing = useMutation({
    mutationFn: (asked: Draft) => fetchParse(work, { ...asked, strategy: "both", rebuild: true }),
  });
  const isCurrent = last?.edit === editOf(editing.labels);
  const isPending = isCurrent && parsing.isPending;
  const figures = useParse(
    work,
    { ...draft, strategy: "both", rebuild: false },
    { isPaused: isPending },
  );

  // A tree that awaits the parser has stand-in labels, which must not pass for survivors.
  const settled = isPending ? parsing.variables.nodes : nodes;
  // Saved without pins, a tree counts as the person's own if a model comes later.
  const store = (next: Draft) =>
    editing.edit({
      nodes: next.nodes,
      pins: usesPins ? next.pins : undefined,
      ...(next.segments && { segments: next.segments }),
    });
  function change(
    next: Gesture,
    { displaced = [] as Pin[], survivors = settled, on = isReparsing },
  ) {
    const labels = store(next);
    const asked = { pins: labels.pins ?? [], segments: labels.segments };
    setLast({ edit: editOf(labels), displaced, merged: next.merged });
    if (!on) return parsing.reset();
    parsing.mutate(
      { ...asked, nodes: survivors },
      {
        onSuccess(parse) {
          // The steps of undo share the nodes that did not change.
          const shared = (node: Node) =>
            (hasNode(labels.nodes, node) && find(labels.nodes, spanOf(node))) || bare(node);
          const rebuilt = { nodes: parse.nodes.map(shared), pins: asked.pins };
          for (const rebuild of [true, false]) {
            const { queryKey } = parseQuery(work, {
              ...asked,
              ...rebuilt,
              strategy: "both",
              rebuild,
            });
            queryClient.setQueryData(queryKey, parse);
          }
          editing.amend(labels, rebuilt);
        },
      },
    );
  }

  return {
    ...draft,
    draft,
    scheme,
    usesPins,
    /** The nodes that a person made or confirmed. */
    own: nodes.filter((node) => !usesPins || pinned.has(keyOf(spanOf(node)))),
    isPinned: (span: Span) => pinned.has(keyOf(span)),
    /** Whether a person has chosen or confirmed its relation. */
    isChecked: (span: Span) => checked.has(keyOf(span)),
    leaves,
    size: leaves.length,
    rated: figures.data?.nodes ?? predicted ?? [],
    trace: figures.data?.trace ?? [],
    isPredicted: predicted !== undefined,
    canReparse: canReparse(work),
    isReparsing,
    isPending,
    isBusy: isPending || figures.isFetching,
    error: isCurrent ? parsing.error : null,
    displaced: isCurrent ? last.displaced : [],
    merged: isCurrent ? last.merged : undefined,
    isChanged: (node: Node) => !hasNode(before, node),

    apply(gesture: Gesture) {
      const { displaced, ...next } = decide(draft, gesture);
      change({ ...next, merged: gesture.merged }, { displaced });
    },
    /** Cut or merge segments. */
    resegment(edit: (draft: Segmented) => Segmented) {
      if (!segments) return;
      const { displaced, ...next } = edit({ nodes, pins, segments });
      change(next, { displaced, survivors: carried(settled, segments, next.segments) });
    },
    /** Take a tree as it is, with its `chosen` nodes pinned. Nothing is parsed again. */
    adopt: (taken: Draft & { chosen: Node[] }) =>
      store(decide(taken, { nodes: taken.nodes, pins: pinsBeyond([], taken.chosen) })),
    release(released: Pin[]) {
      const losesLabel = (node: Node) =>
        released.some((pin) => (pin.relation || pin.center) && same(pin.span, spanOf(node)));
      const rest = pins.filter((pin) => !released.includes(pin));
      change({ ...draft, pins: rest }, { survivors: settled.filter((node) => !losesLabel(node)) });
    },
    setReparsing(on: boolean) {
      setWanted(on);
      if (on && ownPins(work, editing.labels)) change(draft, { on });
    },
    restore: () =>
      store({ nodes: (result?.nodes ?? []).map(bare), pins: [], segments: result?.segments }),
    clear: () => store({ nodes: [], pins: [] }),
  };
}
