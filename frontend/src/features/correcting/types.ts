import type { Schemas } from "../../api/types";

export type ItemText = Schemas["ItemText"];
export type Preview = Schemas["TextPreview"];
export type Step = Schemas["TextStepRequest"];
export type Wording = Schemas["Wording"];
