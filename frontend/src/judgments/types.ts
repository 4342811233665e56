import type { Schemas, WorkOn } from "../api/types";

export type Argument = Schemas["Argument"];
export type Candidate = Schemas["Candidate"];
export type HeadLabels = Schemas["HeadLabels"];
export type Judgment = Schemas["Judgment"];
export type Offsets = Schemas["Offsets"];
export type PredictedUnit = Schemas["PredictedUnit"];
export type Sentence = Schemas["Sentence"];
export type SentenceLabels = Schemas["SentenceLabels"];
export type TaggedSentence = Schemas["TaggedSentence"];
export type Unit = Schemas["Unit"];

export type JudgmentWork = WorkOn<Judgment, HeadLabels, Schemas["TaggedJudgment"]>;
