import type { Schemas } from "../../api/types";

export type ExportRequest = Schemas["ExportRequest"];
export type Release = Schemas["Release"];
