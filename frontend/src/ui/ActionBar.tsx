import "./actionBar.css";

import { Paper } from "@mantine/core";
import type { ReactNode } from "react";

/** Floats at the foot of the window: what can be done in a long list, and what came of it. */
export const ActionBar = ({ children }: { children: ReactNode }) => (
  <Paper withBorder shadow="lg" className="action-bar">
    {children}
  </Paper>
);
