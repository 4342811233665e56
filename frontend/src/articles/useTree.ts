import { useLocalStorage } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { queryClient } from "../api/queries";
import { awaitsPrediction } from "../features/editor/saveStatus";
import type { Editing } from "../features/editor/useEditing";
import { bare, decide, type Draft, hasNode, pinsBeyond } from "./tree/pins";
import { same, spanOf } from "./tree/spans";
import type { ArticleWork, Node, Pin } from "./types";
import { fetchParse, parseQuery, useParse } from "./useParse";

export type Tree = ReturnType<typeof useTree>;

/**
 * The tree, its pins and the ways to change them.
 *
 * A gesture is applied by hand and saved at once, so it never depends on the server. The parser's
 * answer then takes its place, as part of the same step of undo.
 */
export function useTree(work: ArticleWork, editing: Editing<ArticleWork>) {
  const predicted = work.prediction?.result.nodes;
  const { nodes } = editing.labels;
  // Pins are for the parser, and only clutter where it will never run.
  const usesPins = predicted !== undefined || awaitsPrediction(work);
  const pins = usesPins ? (editing.labels.pins ?? pinsBeyond(predicted ?? [], nodes)) : [];
  const draft = { nodes, pins };
  const [isWanted, setWanted] = useLocalStorage({
    key: "wenmai.reparse",
    defaultValue: true,
    getInitialValueInEffect: false,
  });
  const isReparsing = isWanted && predicted !== undefined;
  const [last, setLast] = useState<{ pins: Pin[]; displaced: Pin[] }>();
  const parsing = useMutation({
    mutationFn: (asked: Draft) => fetchParse(work, { ...asked, strategy: "both", rebuild: true }),
  });
  const isCurrent = last?.pins === pins;
  const isPending = isCurrent && parsing.isPending;
  const figures = useParse(
    work,
    { ...draft, strategy: "both", rebuild: false },
    { isPaused: isPending },
  );

  // A tree that awaits the parser has stand-in labels, which must not pass for survivors.
  const settled = isPending ? parsing.variables.nodes : nodes;
  function change(next: Draft, { displaced = [] as Pin[], survivors = settled, on = isReparsing }) {
    const labels = editing.edit({ nodes: next.nodes, pins: usesPins ? next.pins : [] });
    const now = labels.pins ?? [];
    setLast({ pins: now, displaced });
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
    size: work.content.paragraphs.length,
    rated: figures.data?.nodes ?? predicted ?? [],
    trace: figures.data?.trace ?? [],
    canReparse: predicted !== undefined,
    isReparsing,
    isPending,
    isBusy: isPending || figures.isFetching,
    error: isCurrent ? parsing.error : null,
    displaced: isCurrent ? last.displaced : [],
    isChanged: (node: Node) => !hasNode(editing.previous?.nodes ?? nodes, node),

    apply(gesture: Draft) {
      const { displaced, ...next } = decide(draft, gesture);
      change(next, { displaced });
    },
    release(released: Pin[]) {
      const losesLabel = (node: Node) =>
        released.some((pin) => (pin.relation || pin.center) && same(pin.span, spanOf(node)));
      const rest = pins.filter((pin) => !released.includes(pin));
      change({ nodes, pins: rest }, { survivors: settled.filter((node) => !losesLabel(node)) });
    },
    setReparsing(on: boolean) {
      setWanted(on);
      if (on && editing.labels.pins) change(draft, { on });
    },
    restore: () => editing.edit({ nodes: (predicted ?? []).map(bare), pins: [] }),
    clear: () => editing.edit({ nodes: [], pins: [] }),
  };
}
