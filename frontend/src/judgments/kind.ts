import type { Kind, LabelNames } from "../ui/kind";
import { JudgmentEditor } from "./JudgmentEditor";
import { ReadOnlyHeads } from "./ReadOnlyHeads";
import { SentenceSourceSelect } from "./SentenceSourceSelect";
import { SplitUnitsCheckbox } from "./SplitUnitsCheckbox";
import { t } from "./strings";
import { usePatterns } from "./usePatterns";

const FORMATS = ["jsonl", "bio", "conll"] as const;
const MEASURES = ["span", "pattern"] as const;

function useLabelNames(project: number): LabelNames {
  const patterns = usePatterns(project);
  const nameOf = (label: string) =>
    label === "none" ? t("heads.noPattern") : patterns.nameOf(label);
  return {
    measures: MEASURES.map((key) => ({ key, name: t(`measures.${key}`) })),
    nameOf,
    describe: ({ pattern = "none" }) => nameOf(pattern),
  };
}

export const judgments: Kind = {
  name: "judgments",
  t: (phrase, values) => t(`kind.${phrase}`, values),
  Editor: JudgmentEditor,
  LabelsView: ReadOnlyHeads,
  projectOptions: { defaults: { split_units: true }, Fields: SplitUnitsCheckbox },
  hasPassages: true,
  ReadOptionFields: SentenceSourceSelect,
  pastedRecord: (title, text) => ({ title, text }),
  exportFormats: () =>
    FORMATS.map((name) => ({ name, label: t(`export.${name}`), hint: t(`export.${name}Hint`) })),
  useLabelNames,
};
