import { useState, useSyncExternalStore } from "react";

import type { Work } from "../api/types";
import { fetchWork } from "./opening";
import type { Saver } from "./saver";

interface History<Own> {
  past: Own[];
  future: Own[];
  field?: string;
}

export type Editing<W extends Work> = ReturnType<typeof useEditing<W>>;

/** A person's labels for one item, with undo, redo and saving. */
export function useEditing<W extends Work>(work: W, saver: Saver) {
  type Own = W["labels"];
  const state = useSyncExternalStore(saver.subscribe, saver.getState);
  const [{ past, future, field }, setHistory] = useState<History<Own>>({ past: [], future: [] });
  const labels: Own = state.labels ?? work.labels;
  const suggestions: W["suggestions"] = state.suggestions ?? work.suggestions;
  const save = (next: Own, submit = false) =>
    saver.save(next, { submit, prediction: work.prediction?.id ?? null });

  function change(changes: Partial<Own>, { submit = false, typedIn = "" }) {
    const next = { ...labels, ...changes };
    const isNew = JSON.stringify(next) !== JSON.stringify(labels);
    const continues = typedIn && typedIn === field;
    if (isNew)
      setHistory({ past: continues ? past : [...past, labels], future: [], field: typedIn });
    if (isNew || submit) save(next, submit);
  }

  return {
    state,
    labels,
    suggestions,
    canUndo: past.length > 0,
    canRedo: future.length > 0,

    /** Changes in a row to the same text field are undone together. */
    edit: (changes: Partial<Own>, typedIn?: string) => change(changes, { typedIn }),
    submit: (changes: Partial<Own> = {}) => change(changes, { submit: true }),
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
    async resolve(keep: "mine" | "theirs") {
      const theirs = await fetchWork(work.id);
      // Whichever version loses is one undo away.
      setHistory({ past: [...past, keep === "mine" ? theirs.labels : labels], future: [] });
      saver.resolve(theirs, keep);
    },
  };
}
