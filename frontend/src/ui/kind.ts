import { type ComponentType, createContext, use } from "react";

import type { Labels, Place, Project, ProjectKind, ReadOptions, Work } from "../api/types";
import { type Translate, useLocale } from "../i18n";

/** The phrases in which a feature speaks of a kind's items. Each kind has them under `kind`. */
export type KindPhrase =
  | "name"
  | "about"
  | "items"
  | "noItems"
  | "add"
  | "size"
  | "sizes"
  | "count"
  | "formats"
  | "paste"
  | "text"
  | "nothingSubmitted"
  | "exportScope"
  | "splitHint"
  | "origin"
  | "fresh"
  | "loss"
  | "place"
  | "absent";

export interface FieldsProps<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

export interface LabelsViewProps {
  work: Pick<Work, "project" | "content" | "unit">;
  labels: Labels;
  /** What to mark, and bring into view. */
  at?: Place;
}

/** How the dashboard and the comparison of models name what they count. */
export interface LabelNames {
  /** What agreement measures: spans first, then each label. The last has a confusion matrix. */
  measures: { key: string; name: string }[];
  nameOf: (label: string) => string;
  /** All the labels of one annotated span, by measure, in a few words. */
  describe: (labels: Record<string, string>) => string;
}

/** All that differs from one kind of item to another. Features know a kind by this alone. */
export interface Kind {
  name: ProjectKind;
  t: Translate<KindPhrase>;
  /** Edits an open item. In a review, it also compares the answers. */
  Editor: ComponentType<{ work: Work }>;
  /** Labels on their text, to be read and not edited. */
  LabelsView: ComponentType<LabelsViewProps>;
  /** The project settings that only this kind has. `onChange` gets just what changed. */
  projectOptions?: {
    defaults: Partial<Project>;
    Fields: ComponentType<FieldsProps<Partial<Project>>>;
    /** They cannot change once the project has items. */
    areFixed?: boolean;
  };
  /** Only some passages of a text are annotated. */
  hasPassages?: boolean;
  /** The names in its texts can be replaced. */
  hasPseudonyms?: boolean;
  /** The import preview's fields for how this kind reads a file of plain text. */
  ReadOptionFields: ComponentType<FieldsProps<ReadOptions>>;
  /** The JSON record that a pasted text is imported as. */
  pastedRecord: (title: string, text: string) => object;
  /** The first is the default. */
  exportFormats: () => { name: string; label: string; hint: string }[];
  useLabelNames: (project: number) => LabelNames;
}

export const KindsContext = createContext<Kind[]>([]);

export function useKinds(): Kind[] {
  useLocale(); // a kind's phrases follow the language, so their reader must render again
  return use(KindsContext);
}

export function useKind(name: ProjectKind): Kind {
  const kind = useKinds().find((one) => one.name === name);
  if (!kind) throw new Error(`The kind "${name}" is not registered in app/kinds.ts.`);
  return kind;
}
