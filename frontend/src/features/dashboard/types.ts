import type { Schemas } from "../../api/types";

export type Agreement = Schemas["Agreement"];
export type Dashboard = Schemas["Dashboard"];
