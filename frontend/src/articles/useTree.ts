import { useLocalStorage } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { queryClient } from "../api/queries";
import { useScheme } from "../api/useScheme";
import { isReview } from "../features/editor/openItem";
import { awaitsPrediction } from "../features/editor/saveStatus";
import type { Editing } from "../features/editor/useEditing";
import type { Gesture } from "./tree/gestures";
import { bare, decide, type Draft, hasNode, pinsBeyond } from "./tree/pins";
import { same, spanOf } from "./tree/spans";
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
  const predicted = work.prediction?.result.nodes;
  const { nodes } = editing.labels;
  const scheme = useScheme(work.project);
  // Pins set a person's decisions apart from a prediction, and only clutter where there is none.
  const usesPins = predicted !== undefined || awaitsPrediction(work);
  const pins = usesPins
    ? (ownPins(work, editing.labels) ?? pinsBeyond(predicted ?? [], nodes))
    : [];
  const draft = { nodes, pins };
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
    editing.edit({ nodes: next.nodes, pins: usesPins ? next.pins : undefined });
  function change(
    next: Gesture,
    { displaced = [] as Pin[], survivors = settled, on = isReparsing },
  ) {
    const labels = store(next);
    const now = labels.pins ?? [];
    setLast({ edit: editOf(labels), displaced, merged: next.merged });
    if (!on) return parsing.reset();
    parsing.mutate(
      { nodes: survivors, pins: now },
      {
        onSuccess(parse) {
          const rebuilt = { nodes: parse.nodes.map(bare), pins: now };
          for (const rebuild of [true, false]) {
            const { queryKey } = parseQuery(work, { ...rebuilt, strategy: "both", rebuild });
            queryClient.setQueryData(queryKey, parse);
          }
          editing.amend(labels, rebuilt);
        },
      },
    );
  }

  return {
    ...draft,
    scheme,
    usesPins,
    /** The nodes that a person made or confirmed. */
    own: nodes.filter((node) => !usesPins || pins.some((pin) => same(pin.span, spanOf(node)))),
    size: work.content.paragraphs.length,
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
    isChanged: (node: Node) => !hasNode(editing.previous?.nodes ?? nodes, node),

    apply(gesture: Gesture) {
      const { displaced, ...next } = decide(draft, gesture);
      change({ ...next, merged: gesture.merged }, { displaced });
    },
    /** Take a tree as it is, with its `chosen` nodes pinned. Nothing is parsed again. */
    adopt: (tree: Node[], chosen: Node[]) =>
      store(decide(draft, { nodes: tree, pins: pinsBeyond([], chosen) })),
    release(released: Pin[]) {
      const losesLabel = (node: Node) =>
        released.some((pin) => (pin.relation || pin.center) && same(pin.span, spanOf(node)));
      const rest = pins.filter((pin) => !released.includes(pin));
      change({ nodes, pins: rest }, { survivors: settled.filter((node) => !losesLabel(node)) });
    },
    setReparsing(on: boolean) {
      setWanted(on);
      if (on && ownPins(work, editing.labels)) change(draft, { on });
    },
    restore: () => store({ nodes: (predicted ?? []).map(bare), pins: [] }),
    clear: () => store({ nodes: [], pins: [] }),
  };
}
