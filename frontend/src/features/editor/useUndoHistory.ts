import { useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";

import type { Labels } from "../../api/types";
import { readName } from "./drafts";
import type { Saver } from "./saver";
import { edited, type History } from "./undoHistory";

const KEPT_STEPS = 50;

/** A tab keeps one history for each person: that of the item that they last changed. */
function placeOf(saver: Saver) {
  const { source, edition, scheme_version } = saver.opened;
  return {
    key: `wenmai.undo.${readName(saver.name).user}`,
    item: JSON.stringify([
      saver.name,
      source,
      edition,
      ...(scheme_version ? [scheme_version] : []),
    ]),
  };
}

function read<Own>(saver: Saver): History<Own> {
  const { key, item } = placeOf(saver);
  const kept = JSON.parse(sessionStorage.getItem(key) ?? "null");
  return kept?.item === item ? kept.history : { past: [], future: [] };
}

function write<Own>(saver: Saver, { past, future }: History<Own>): void {
  if (!past.length && !future.length) return;
  const { key, item } = placeOf(saver);
  for (let steps = KEPT_STEPS; steps; steps >>= 1) {
    const history = { past: past.slice(-steps), future: future.slice(0, steps) };
    try {
      return sessionStorage.setItem(key, JSON.stringify({ item, history }));
    } catch {
      sessionStorage.removeItem(key); // too large: try with fewer steps
    }
  }
}

/** What undo and redo can bring back. It outlives a reload, and a look at another page. */
export function useUndoHistory<Own extends Labels>(saver: Saver) {
  const [history, setHistory] = useState<History<Own> & { field?: string }>(() => read(saver));
  const replaced = useSyncExternalStore(saver.subscribe, () => saver.getState().replaced);
  const [seen, setSeen] = useState(replaced);
  if (replaced !== seen) {
    setSeen(replaced);
    if (replaced) setHistory(edited(history, replaced as Own));
  }
  const keep = useEffectEvent(() => write(saver, history));
  useEffect(() => {
    const onHide = () => keep();
    window.addEventListener("pagehide", onHide);
    return () => {
      window.removeEventListener("pagehide", onHide);
      keep();
    };
  }, []);
  return [history, setHistory] as const;
}
