import { useState, useSyncExternalStore } from "react";

import type { Labels, Work } from "../api/types";
import { fetchWork } from "./opening";
import type { Saver } from "./saver";

interface History {
  past: Labels[];
  future: Labels[];
  field?: string;
}

export type Editing = ReturnType<typeof useEditing>;

/** A person's labels for one item, with undo, redo and saving. */
export function useEditing(work: Work, saver: Saver) {
  const state = useSyncExternalStore(saver.subscribe, saver.getState);
  const [{ past, future, field }, setHistory] = useState<History>({ past: [], future: [] });
  const labels = state.labels ?? work.labels;
  const save = (next: Labels, submit = false) =>
    saver.save(next, { submit, prediction: work.prediction?.id ?? null });

  return {
    state,
    labels,
    suggestions: state.suggestions ?? work.suggestions,
    canUndo: past.length > 0,
    canRedo: future.length > 0,

    /** Changes in a row to the same text field are undone together. */
    edit(changes: Partial<Labels>, typedIn?: string) {
      const next = { ...labels, ...changes };
      if (JSON.stringify(next) === JSON.stringify(labels)) return;
      const continues = typedIn !== undefined && typedIn === field;
      setHistory({ past: continues ? past : [...past, labels], future: [], field: typedIn });
      save(next);
    },
    undo() {
      if (!past.length) return;
      setHistory({ past: past.slice(0, -1), future: [labels, ...future] });
      save(past[past.length - 1]);
    },
    redo() {
      if (!future.length) return;
      setHistory({ past: [...past, labels], future: future.slice(1) });
      save(future[0]);
    },
    submit: () => save(labels, true),
    async resolve(keep: "mine" | "theirs") {
      const theirs = await fetchWork(work.id);
      // Whichever version loses is one undo away.
      setHistory({ past: [...past, keep === "mine" ? theirs.labels : labels], future: [] });
      saver.resolve(theirs, keep);
    },
  };
}
