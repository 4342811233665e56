import { Button, SimpleGrid } from "@mantine/core";
import { use } from "react";

import { Dialog } from "../ui/Dialog";
import { KeyTable } from "../ui/KeyTable";
import { useLocale } from "./strings";
import { UnitContext } from "./unit";

const SELECT = {
  paragraph: "↑ ↓",
  range: "⇧↑ ⇧↓",
  family: "← →",
  node: "J K",
  far: "PgUp PgDn",
  doubt: "D",
  elsewhere: "⇧D",
  deselect: "Esc",
};
const VIEW = { fold: "Z", shorten: "X", trace: "T", precedents: "/", talk: ";" };
const CORRECT = {
  group: "G",
  list: "L",
  split: "S",
  move: "[ ]",
  dissolve: "Del",
  best: "1 2 3",
  relation: "R",
  flip: "F",
  both: "B",
  confirm: "C",
  release: "U",
  reparse: "M",
};
const SEGMENTS = { cut: "S", caret: "← →", pause: "↑ ↓", finish: "Enter", merge: "⇧E E" };
const LONG = { level: "V", subtree: "W", confirmAll: "⇧C", openGap: "N" };
const TRACE = { step: "← →", gap: "↑ ↓", act: "S C", other: "O", strategy: "V", play: "P" };
const WORK = { undo: "Ctrl+Z", redo: "Ctrl+Y", submit: "Ctrl+Enter", submitAndNext: "A" };

type Name = keyof (typeof SELECT &
  typeof VIEW &
  typeof CORRECT &
  typeof TRACE &
  typeof WORK &
  typeof SEGMENTS &
  typeof LONG);

interface Props {
  isLong: boolean;
  onClose: () => void;
  onTour?: () => void;
}

export function Shortcuts({ isLong, onClose, onTour }: Props) {
  const { t } = useLocale();
  const isSegmented = use(UnitContext) !== "paragraph";
  const { level, ...long } = LONG;
  return (
    <Dialog title={t("keys.title")} size={1080} keys={{ "?": onClose }} onClose={onClose}>
      <SimpleGrid cols={3} spacing="xl">
        <div>
          <Section title={t("keys.groups.select")} keys={SELECT} />
          <Section title={t("keys.groups.view")} keys={VIEW} />
          {isLong && (
            <Section title={t("keys.groups.long")} keys={isSegmented ? { level, ...long } : long} />
          )}
        </div>
        <Section title={t("keys.groups.correct")} keys={CORRECT} />
        <div>
          {isSegmented && <Section title={t("keys.groups.segments")} keys={SEGMENTS} />}
          <Section title={t("keys.groups.trace")} keys={TRACE} />
          <Section title={t("keys.groups.work")} keys={WORK} />
        </div>
      </SimpleGrid>
      {onTour && (
        <Button variant="default" onClick={onTour}>
          {t("tour.again")}
        </Button>
      )}
    </Dialog>
  );
}

function Section({ title, keys }: { title: string; keys: Record<string, string> }) {
  const { t } = useLocale();
  const rows = Object.entries(keys) as [Name, string][];
  return <KeyTable title={title} rows={rows.map(([name, row]) => [t(`keys.${name}`), row])} />;
}
