import type { Schemas } from "../../api/types";

export type FilePreview = Schemas["FilePreview"];
export type ImportRequest = Schemas["UploadImportRequest"];
