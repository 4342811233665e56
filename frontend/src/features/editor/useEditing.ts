import { useEffectEvent, useLayoutEffect, useState, useSyncExternalStore } from "react";

import type { Work } from "../../api/types";
import { fetchWork, isReview } from "./openItem";
import type { Saver } from "./saver";
import { edited, type History, redone, undone } from "./undoHistory";

export type Editing<W extends Work> = ReturnType<typeof useEditing<W>>;

/** A person's labels for one item, with undo, redo and saving. */
export function useEditing<W extends Work>(work: W, saver: Saver) {
  type Own = W["labels"];
  const state = useSyncExternalStore(saver.subscribe, saver.getState);
  const [history, setHistory] = useState<History<Own> & { field?: string }>({
    past: [],
    future: [],
  });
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
    const isNew = JSON.stringify(next) !== JSON.stringify(labels);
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
      else if (JSON.stringify(next) !== JSON.stringify(given)) save(next);
    },
    restore: (earlier: Own) => change({}, { onto: earlier }),
    submit: (changes: Partial<Own> = {}) => change(changes, { submit: true }),
    undo: () => travel(undone(history, labels)),
    redo: () => travel(redone(history, labels)),
    async resolve(keep: "mine" | "theirs") {
      const theirs = await fetchWork(work.id, isReview(work));
      // Whichever version loses is one undo away.
      setHistory(edited(history, keep === "mine" ? theirs.labels : labels));
      saver.resolve(theirs, keep);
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
