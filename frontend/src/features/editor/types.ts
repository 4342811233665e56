import type { Schemas } from "../../api/types";

export type Revision = Schemas["Revision"];
export type Save = Schemas["SaveRequest"];
