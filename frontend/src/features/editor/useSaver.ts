import { createContext, use } from "react";

import type { Saver } from "./saver";

export const SaverContext = createContext<Saver | null>(null);

/** The Saver of the item that is open. */
export function useSaver(): Saver {
  const saver = use(SaverContext);
  if (!saver) throw new Error("No item is open here.");
  return saver;
}
