import type { components } from "./schema";

type Schemas = components["schemas"];

export type Agreement = Schemas["Agreement"];
export type Article = Schemas["Article"];
export type BulkAction = Schemas["BulkAction"];
export type Candidate = Schemas["Candidate"];
export type Dashboard = Schemas["Dashboard"];
export type FilePreview = Schemas["FilePreview"];
export type HeadLabels = Schemas["HeadLabels"];
export type ItemFilter = Schemas["ItemFilterRequest"];
export type ItemRow = Schemas["ItemRow"];
export type ItemStatus = Schemas["ItemStatus"];
export type Job = Schemas["Job"];
export type JobKind = Schemas["JobKind"];
export type Judgment = Schemas["Judgment"];
export type Labels = Schemas["Labels"];
export type Member = Schemas["Member"];
export type Message = Schemas["Message"];
export type ModelComparison = Schemas["Comparison"];
export type ModelVersion = Schemas["ModelVersion"];
export type Move = Schemas["Move"];
export type Node = Schemas["Node"];
export type Offsets = Schemas["Offsets"];
export type Parse = Schemas["Parse"];
export type Pattern = Schemas["Pattern"];
export type Pin = Schemas["Pin"];
export type PredictedNode = Schemas["PredictedNode"];
export type Project = Schemas["Project"];
export type ProjectKind = Schemas["ProjectKind"];
export type Queue = Schemas["Queue"];
export type ReadOptions = Schemas["ReadOptionsRequest"];
export type Recipe = Schemas["Recipe"];
export type Relation = Schemas["Relation"];
export type RelationName = Schemas["RelationName"];
export type Release = Schemas["Release"];
export type Revision = Schemas["Revision"];
export type Role = Schemas["Role"];
export type Save = Schemas["SaveRequest"];
export type Sentence = Schemas["Sentence"];
export type SentenceLabels = Schemas["SentenceLabels"];
export type Session = Schemas["Session"];
export type Span = Schemas["Span"];
export type Step = Schemas["Step"];
export type Strategy = Schemas["StrategyEnum"];
export type SystemJob = Schemas["SystemJob"];
export type TaggedSentence = Schemas["TaggedSentence"];
export type Training = Schemas["TrainingRequest"];
export type TreeLabels = Schemas["TreeLabels"];
export type Unit = Schemas["Unit"];
export type Work = Schemas["Work"];
export type Worker = Schemas["Worker"];

/** The schema allows either kind's shapes in each part; `kind` says which they are. */
type WorkOn<Content, Own, Result> = Omit<Work, "content" | "labels" | "prediction" | "answers"> & {
  answers: (Omit<Schemas["Answer"], "labels"> & { labels: Own })[];
  content: Content;
  labels: Own;
  prediction: (Omit<Schemas["Prediction"], "result"> & { result: Result }) | null;
};
export type ArticleWork = WorkOn<Article, TreeLabels, Parse> & {
  suggestions: Schemas["Summary"];
};
export type JudgmentWork = WorkOn<Judgment, HeadLabels, Schemas["TaggedJudgment"]>;
