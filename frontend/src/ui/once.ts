import type { MouseEvent } from "react";

/** A click handler that ignores the second half of a double click, wherever the first one landed. */
export const once = (run: () => void) => (event: MouseEvent) => {
  if (event.detail < 2) run();
};
