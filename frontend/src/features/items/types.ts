import type { Schemas } from "../../api/types";

export type BulkAction = Schemas["BulkAction"];
export type ItemFilter = Schemas["ItemFilterRequest"];
export type ItemRow = Schemas["ItemRow"];
