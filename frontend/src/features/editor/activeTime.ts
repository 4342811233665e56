// Active time, per page: the time between one input and the next, up to a limit.
const LONGEST_PAUSE_MS = 120_000; // about the time to read an article
const spent = new Map<string, number>();
let last = performance.now();

function tick() {
  const now = performance.now();
  const { pathname } = location;
  spent.set(pathname, (spent.get(pathname) ?? 0) + Math.min(now - last, LONGEST_PAUSE_MS));
  last = now;
}

for (const name of ["keydown", "pointerdown", "pointermove", "wheel"])
  window.addEventListener(name, tick, { capture: true, passive: true });
window.addEventListener("focus", () => (last = performance.now())); // time away is not work

/** Gives the seconds spent on a page from now on. */
export function startClock(path: string): () => number {
  const read = () => spent.get(path) ?? 0;
  const before = read();
  return () => Math.round((read() - before) / 1000);
}
