import type { Schemas } from "../../api/types";

export type BulkRequest = Omit<Schemas["BulkRequest"], "filter" | "items" | "background">;
export type Erasure = Schemas["Erasure"];
export type ItemFilter = Schemas["ItemFilterRequest"];
export type ItemRow = Schemas["ItemRow"];
export type PickReason = Schemas["PickReason"];
export type Way = Schemas["PickingWay"];
export type MetadataChanges = Record<string, string | null>;

/** What a filter matches, or only some of that. */
export type Target = Schemas["SelectionRequest"];
