/** What undo and redo can bring back. */
export interface History<T> {
  past: T[];
  future: T[];
  /** What there was before the last edit, undo or redo. */
  previous?: T;
}

export const edited = <T>({ past }: History<T>, now: T): History<T> => ({
  past: [...past, now],
  future: [],
  previous: now,
});

/** The history after an undo, and what it brings back. Nothing, if there is no more to undo. */
export function undone<T>({ past, future }: History<T>, now: T): [History<T>, T] | undefined {
  if (!past.length) return;
  const history = { past: past.slice(0, -1), future: [now, ...future], previous: now };
  return [history, past[past.length - 1]];
}

export function redone<T>({ past, future }: History<T>, now: T): [History<T>, T] | undefined {
  if (future.length)
    return [{ past: [...past, now], future: future.slice(1), previous: now }, future[0]];
}
