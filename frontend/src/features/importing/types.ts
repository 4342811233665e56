import type { Schemas } from "../../api/types";

export type FilePreview = Schemas["FilePreview"];
export type DocumentPreview = Schemas["DocumentPreview"];
export type PastImport = Schemas["PastImport"];
export type Sheet = Schemas["Sheet"];
export type Piece = Schemas["Piece"];
export type ImportRequest = Schemas["UploadImportRequest"];
