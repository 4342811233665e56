import type { Schemas } from "../../api/types";

export type Member = Schemas["Member"];
