// What can be done on a page. One list binds the keys and fills the command palette.
import { useId, useLayoutEffect, useSyncExternalStore } from "react";

import { useKeys } from "./useKeys";

export interface Action {
  name: string;
  /** As `useKeys` names them, between spaces. The first is shown. */
  keys?: string;
  /** Absent while the action does not apply. */
  run?: () => void;
}

export type Actions = (Action | false | undefined)[];

export interface ActionGroup {
  title: string;
  actions: Action[];
  /** The palette lists lower numbers first. */
  order: number;
}

const groups = new Map<string, ActionGroup>();
const listeners = new Set<() => void>();
let listed: ActionGroup[] = [];

function register(id: string, group?: ActionGroup): void {
  if (group) groups.set(id, group);
  else groups.delete(id);
  listed = [...groups.values()].sort((one, other) => one.order - other.order);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const present = (actions: Actions) => actions.filter((action) => !!action);

/** Offers actions for as long as the component is there. Of two with one key, the first that applies has it. */
export function useActions(
  title: string,
  given: Actions,
  { order = 0, subject }: { order?: number; subject?: string | number } = {},
): void {
  const id = useId();
  const actions = present(given);
  const bound = actions.flatMap(({ keys, run }) =>
    run && keys ? keys.split(" ").map((key) => [key, run] as const) : [],
  );
  useKeys(Object.fromEntries(bound.reverse()), { subject });
  useLayoutEffect(() => register(id, { title, actions, order }));
  useLayoutEffect(() => () => register(id), [id]);
}

export const useActionGroups = () => useSyncExternalStore(subscribe, () => listed);

const SIGNS: Record<string, string> = {
  mod: "Ctrl+",
  shift: "⇧",
  arrowup: "↑",
  arrowdown: "↓",
  arrowleft: "←",
  arrowright: "→",
  pageup: "PgUp",
  pagedown: "PgDn",
  escape: "Esc",
  delete: "Del",
};

/** The first of an action's keys, as a keyboard shows it. */
export const showKeys = (keys = "") =>
  keys
    .split(" ")[0]
    .split("+")
    .map((part) => SIGNS[part] ?? part.charAt(0).toUpperCase() + part.slice(1))
    .join("");
