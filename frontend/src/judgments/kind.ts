import type { Kind } from "../ui/kind";
import { JudgmentEditor } from "./JudgmentEditor";
import { ReadOnlyHeads } from "./ReadOnlyHeads";
import { SentenceSourceSelect } from "./SentenceSourceSelect";
import { SplitUnitsCheckbox } from "./SplitUnitsCheckbox";
import { t } from "./strings";
import type { Pattern } from "./types";

const FORMATS = ["jsonl", "bio"] as const;
const MEASURES = ["span", "pattern"] as const;

const nameOf = (label: string) =>
  t(label === "none" ? "heads.noPattern" : `patterns.${label as Pattern}`);

export const judgments: Kind = {
  name: "judgments",
  t: (phrase, values) => t(`kind.${phrase}`, values),
  Editor: JudgmentEditor,
  LabelsView: ReadOnlyHeads,
  projectOptions: { defaults: { split_units: true }, Fields: SplitUnitsCheckbox },
  ReadOptionFields: SentenceSourceSelect,
  pastedRecord: (title, text) => ({ title, text, document: title.trim() || undefined }),
  exportFormats: () =>
    FORMATS.map((name) => ({ name, label: t(`export.${name}`), hint: t(`export.${name}Hint`) })),
  useLabelNames: () => ({
    measures: MEASURES.map((key) => ({ key, name: t(`measures.${key}`) })),
    nameOf,
    describe: ({ pattern = "none" }) => nameOf(pattern),
  }),
};
