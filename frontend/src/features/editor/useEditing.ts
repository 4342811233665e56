import { useEffectEvent, useLayoutEffect, useState, useSyncExternalStore } from "react";

import type { Work } from "../../api/types";
import { sameLabels } from "./sameLabels";
import type { Saver } from "./saver";
import { edited, type History, redone, undone } from "./undoHistory";
import { useUndoHistory } from "./useUndoHistory";

export type Editing<W extends Work> = ReturnType<typeof useEditing<W>>;

/** A person's labels for one item, with undo, redo and saving. */
export function useEditing<W extends Work>(work: W, saver: Saver) {
  type Own = W["labels"];
  const state = useSyncExternalStore(saver.subscribe, saver.getState);
  const [history, setHistory] = useUndoHistory<Own>(saver);
  const [travelled, setTravelled] = useState<{ before: Own; after: Own }>();
  const { past, future, field, previous } = history;
  const labels: Own = state.labels ?? work.labels;
  const suggestions: W["suggestions"] = state.suggestions ?? work.suggestions;
  const save = (next: Own, submit = false) =>
    saver.save(next, { submit, prediction: work.prediction?.id ?? null });

  function change(
    changes: Partial<Own>,
    { submit = false, typedIn = "", onto = labels as Own },
  ): Own {
    const next: Own = { ...onto, ...changes };
    const isNew = !sameLabels(next, labels);
    const continues = typedIn && typedIn === field;
    if (isNew && !continues) setHistory({ ...edited(history, labels), field: typedIn });
    if (isNew || submit) save(next, submit);
    return isNew ? next : labels;
  }

  function travel(to?: [History<Own>, Own]) {
    if (!to) return;
    setHistory(to[0]);
    setTravelled({ before: labels, after: to[1] });
    save(to[1]);
  }

  return {
    state,
    labels,
    previous,
    /** What undo can bring back, the oldest first. */
    past,
    /** The last undo or redo. */
    travelled,
    suggestions,
    canUndo: past.length > 0,
    canRedo: future.length > 0,

    /** Changes in a row to the same text field are undone together. */
    edit: (changes: Partial<Own>, typedIn?: string) => change(changes, { typedIn }),
    /** Add to the edit that gave `given`, within its step of undo, unless another has followed. */
    amend(given: Own, changes: Partial<Own>) {
      if ((saver.getState().labels ?? work.labels) !== given) return;
      const next = { ...given, ...changes };
      if (given === labels)
        change(changes, {}); // the edit changed nothing, and has no step
      else if (!sameLabels(next, given)) save(next);
    },
    /** Change the labels and every step of undo alike, as if they had been so from the start. */
    fill(update: (labels: Own) => Own) {
      const next = update(labels);
      if (sameLabels(next, labels)) return;
      setHistory({ past: past.map(update), future: future.map(update) });
      save(next);
    },
    restore: (earlier: Own) => change({}, { onto: earlier }),
    submit: (changes: Partial<Own> = {}) => change(changes, { submit: true }),
    undo: () => travel(undone(history, labels)),
    redo: () => travel(redone(history, labels)),
    /** Whichever version loses is one undo away. */
    resolve(keep: "mine" | "theirs") {
      if (keep === "mine") setHistory(edited(history, state.work.labels));
      saver.resolve(keep);
    },
  };
}

/** After each undo or redo, tells an editor what changed, so that it can go there. */
export function useOnUndo<Own>(
  { travelled }: { travelled?: { before: Own; after: Own } },
  show: (before: Own, after: Own) => void,
): void {
  const onTravel = useEffectEvent(show);
  useLayoutEffect(() => {
    if (travelled) onTravel(travelled.before, travelled.after);
  }, [travelled]);
}
