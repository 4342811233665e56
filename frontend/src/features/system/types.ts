import type { Schemas } from "../../api/types";

export type Account = Schemas["Account"];
export type Queue = Schemas["Queue"];
export type SystemJob = Schemas["SystemJob"];
export type Worker = Schemas["Worker"];
