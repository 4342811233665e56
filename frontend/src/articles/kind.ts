import type { Kind, LabelNames } from "../ui/kind";
import { ArticleEditor } from "./ArticleEditor";
import { FirstLineSelect } from "./FirstLineSelect";
import { ReadOnlyTree } from "./ReadOnlyTree";
import { t } from "./strings";
import { UnitSelect } from "./UnitSelect";
import { useRelationsOf } from "./useRelations";

const FORMATS = ["mcdtb", "rs3", "rs4", "dis", "rsd", "disrpt", "jsonl"] as const;
const MEASURES = ["span", "nuclearity", "relation"] as const;
const ARROWS = ["←", "→", "↔"];

function useLabelNames(project: number): LabelNames {
  const { nameOf } = useRelationsOf(project);
  return {
    measures: MEASURES.map((key) => ({ key, name: t(`measures.${key}`) })),
    nameOf,
    describe: ({ relation, nuclearity }) => `${nameOf(relation)} ${ARROWS[Number(nuclearity) - 1]}`,
  };
}

export const articles: Kind = {
  name: "articles",
  t: (phrase, values) => t(`kind.${phrase}`, values),
  Editor: ArticleEditor,
  LabelsView: ReadOnlyTree,
  projectOptions: { defaults: { unit: "paragraph" }, Fields: UnitSelect, areFixed: true },
  ReadOptionFields: FirstLineSelect,
  pastedRecord: (title, text) => ({ title, text, name: title.trim() || undefined }),
  exportFormats: () =>
    FORMATS.map((name) => ({ name, label: t(`export.${name}`), hint: t(`export.${name}Hint`) })),
  useLabelNames,
};
