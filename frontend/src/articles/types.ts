import type { Schemas, WorkOn } from "../api/types";

export type Article = Schemas["Article"];
export type Move = Schemas["Move"];
export type Node = Schemas["Node"];
export type Parse = Schemas["Parse"];
export type Pin = Schemas["Pin"];
export type PredictedNode = Schemas["PredictedNode"];
export type Relation = Schemas["SchemeLabel"];
export type PredictedTree = Schemas["PredictedTree"];
export type Segment = Schemas["Segment"];
export type Span = Schemas["Span"];
export type Step = Schemas["Step"];
export type Strategy = Schemas["StrategyEnum"];
export type Summary = Schemas["Summary"];
export type TreeLabels = Schemas["TreeLabels"];

export type ArticleWork = WorkOn<Article, TreeLabels, PredictedTree> & {
  suggestions: Summary;
};
