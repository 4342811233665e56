import type { Schemas } from "../../api/types";

export type ModelComparison = Schemas["Comparison"];
export type Measure = Schemas["Measure"];
export type ModelVersion = Schemas["ModelVersion"];
export type Recipe = Schemas["Recipe"];
export type Training = Schemas["TrainingRequest"];
