// What an editor and the panes beside it know of each other.
import { createContext, use, useEffect, useEffectEvent } from "react";

import type { Labels, Place, Work } from "../api/types";

/** What is selected in the editor. */
export interface Spot {
  about: "node" | "head" | "passage";
  place: Place;
  /** In words, such as “Paragraphs 2–3”. */
  name: string;
  /** It changes whenever the case at that place does. */
  shape?: string;
}

/** Where a pane sends the editor. With a `step`, that is in the trace. */
export interface Target {
  place: Place;
  step?: number;
}

export const PANES = ["precedents", "talk", "feedback"] as const;
export type Pane = (typeof PANES)[number];

export interface Desk {
  pane?: Pane;
  show: (pane?: Pane) => void;
  showsPalette: boolean;
  showPalette: (shows: boolean) => void;
  target?: Target;
  goTo: (target: Target) => void;
  setSpot: (spot?: Spot) => void;
}

export const DeskContext = createContext<Desk>(undefined as never);
export const useDesk = () => use(DeskContext);

/** What a pane is about. It is apart from the desk, so that no editor is drawn twice for a key. */
export interface Subject {
  work: Work;
  labels: Labels;
  submittedRevision: number | null;
  spot?: Spot;
}

export const SubjectContext = createContext<Subject>(undefined as never);
export const useSubject = () => use(SubjectContext);

/** An editor tells the panes what is selected, and goes where they send it. */
export function useSpot(spot: Spot | undefined, go: (target: Target) => void): void {
  const { setSpot, target } = useDesk();
  const tell = useEffectEvent(() => setSpot(spot));
  const follow = useEffectEvent(go);
  const key = JSON.stringify(spot);
  useEffect(() => tell(), [key]);
  useEffect(() => {
    if (target && target.place[0] < target.place[1]) follow(target);
  }, [target]);
}

/** The part of an item's address that opens it at a place. */
export const searchFor = (place: Place, pane?: Pane) =>
  `?${new URLSearchParams({ at: place.join("-"), ...(pane && { pane }) })}`;
