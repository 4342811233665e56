import type { Kind, LabelNames } from "../ui/kind";
import { JudgmentEditor } from "./JudgmentEditor";
import { ReadOnlyHeads } from "./ReadOnlyHeads";
import { SentenceSourceSelect } from "./SentenceSourceSelect";
import { SplitUnitsCheckbox } from "./SplitUnitsCheckbox";
import { t } from "./strings";
import { useNames } from "./useNames";

const FORMATS = ["jsonl", "csv", "brat", "bio", "conll"] as const;

function useLabelNames(project: number): LabelNames {
  const names = useNames(project);
  const nameOf = (label: string) => (label === "none" ? t("heads.noLabel") : names.nameOf(label));
  const { events, roles } = names.scheme;
  const measures = ["span", "pattern", events && "event", roles && "role"] as const;
  return {
    measures: measures.flatMap((key) => (key ? { key, name: t(`measures.${key}`) } : [])),
    nameOf,
    describe: ({ role, pattern = "none", event = "none" }) =>
      [role ?? pattern, ...(event === "none" ? [] : [event])].map(nameOf).join(" · "),
  };
}

export const judgments: Kind = {
  name: "judgments",
  t: (phrase, values) => t(`kind.${phrase}`, values),
  Editor: JudgmentEditor,
  LabelsView: ReadOnlyHeads,
  projectOptions: { defaults: { split_units: true }, Fields: SplitUnitsCheckbox },
  hasPassages: true,
  hasPseudonyms: true,
  ReadOptionFields: SentenceSourceSelect,
  pastedRecord: (title, text) => ({ title, text }),
  exportFormats: () =>
    FORMATS.map((name) => ({ name, label: t(`export.${name}`), hint: t(`export.${name}Hint`) })),
  useLabelNames,
};
