import type { components } from "./schema";

/** Only what several folders use is named here. The rest is in each folder's types.ts. */
export type Schemas = components["schemas"];

export type Hit = Schemas["Hit"];
export type ItemStatus = Schemas["ItemStatus"];
export type Job = Schemas["Job"];
export type JobKind = Schemas["JobKind"];
export type Labels = Schemas["Labels"];
export type Place = Schemas["Place"];
export type Project = Schemas["Project"];
export type ProjectKind = Schemas["ProjectKind"];
export type ReadOptions = Schemas["ReadOptionsRequest"];
export type Role = Schemas["Role"];
export type Scheme = Schemas["Scheme"];
export type SchemeLabel = Schemas["SchemeLabel"];
export type Session = Schemas["Session"];
export type Work = Schemas["Work"];

/** The schema allows any kind's shapes in each part; `kind` says which they are. */
export type WorkOn<Content, Own, Result> = Omit<
  Work,
  "content" | "labels" | "prediction" | "answers"
> & {
  answers: (Omit<Schemas["Answer"], "labels"> & { labels: Own })[];
  content: Content;
  labels: Own;
  prediction: (Omit<Schemas["Prediction"], "result"> & { result: Result }) | null;
};
