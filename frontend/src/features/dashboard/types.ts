import type { Schemas } from "../../api/types";

export type Agreement = Schemas["Agreement"];
/** The metadata key that the figures are broken down by, and the one value that they are for. */
export interface Grouping {
  by?: string;
  value?: string;
}
export type Dashboard = Schemas["Dashboard"];
