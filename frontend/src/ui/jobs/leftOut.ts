import { createContext } from "react";

/** Opens what the import around it left out, on a page that can show that. */
export const LeftOutContext = createContext<(() => void) | null>(null);
