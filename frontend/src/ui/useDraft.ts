import { useMemo, useSyncExternalStore } from "react";

import { useUser } from "../api/useUser";

const listeners = new Set<() => void>();
// What a full storage would not take. It still outlives a look at another page.
const unstored = new Map<string, string>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  window.addEventListener("storage", listener); // another browser tab
  return () => {
    listeners.delete(listener);
    window.removeEventListener("storage", listener);
  };
}

const read = (key: string) => unstored.get(key) ?? localStorage.getItem(key);
const parse = <T>(text: string | null) => (text === null ? undefined : (JSON.parse(text) as T));

function write(key: string, value: unknown): void {
  unstored.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
  for (const listener of listeners) listener();
}

type Update<T> = T | undefined | ((draft: T | undefined) => T | undefined);

/**
 * A form's unsent value, as JSON in this browser, for this user alone.
 * It is undefined while there is no draft. Set it to undefined once it is sent or discarded.
 */
export function useDraft<T>(name: string): [T | undefined, (update: Update<T>) => void] {
  const user = useUser();
  // An id alone would repeat in another installation at the same address.
  const key = `wenmai.form.${JSON.stringify([user?.id, user?.username, name])}`;
  const text = useSyncExternalStore(subscribe, () => read(key));
  return [
    useMemo(() => parse<T>(text), [text]),
    (update) => write(key, update instanceof Function ? update(parse<T>(read(key))) : update),
  ];
}
