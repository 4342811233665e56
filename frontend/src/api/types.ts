import type { components } from "./schema";

type Schemas = components["schemas"];

export type Article = Schemas["Article"];
export type ItemStatus = Schemas["ItemStatus"];
export type Job = Schemas["Job"];
export type JobKind = Schemas["JobKind"];
export type Labels = Schemas["Labels"];
export type Message = Schemas["Message"];
export type Node = Schemas["Node"];
export type Project = Schemas["Project"];
export type Relation = Schemas["Relation"];
export type RelationName = Schemas["RelationName"];
export type Revision = Schemas["Revision"];
export type Save = Schemas["SaveRequest"];
export type Span = Schemas["Span"];
export type Step = Schemas["Step"];
export type Work = Schemas["Work"];
