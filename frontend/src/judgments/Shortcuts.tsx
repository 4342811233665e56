import { SimpleGrid, Text } from "@mantine/core";

import { Dialog } from "../ui/Dialog";
import { KeyTable } from "../ui/KeyTable";
import { useLocale } from "./strings";
import type { Patterns } from "./usePatterns";

const MOVE = { unit: "← →", sentence: "↑ ↓", doubt: "D", why: "W", precedents: "/", talk: ";" };
const WORK = { accept: "Enter", acceptRest: "A", undo: "Ctrl+Z", redo: "Ctrl+Y" };
const HEAD = { pick: "1–5", take: "H", start: "[ ]", end: "⇧← ⇧→", pattern: "P" };
const UNITS = { split: "S", merge: "⇧M M", remove: "Del", noHead: "N" };

type Name = keyof (typeof MOVE & typeof WORK & typeof HEAD & typeof UNITS);

export function Shortcuts({ patterns, onClose }: { patterns: Patterns; onClose: () => void }) {
  const { t, say } = useLocale();
  const rows = (keys: Partial<Record<Name, string>>) =>
    Object.entries(keys).map(([name, row]): [string, string] => [t(`keys.${name as Name}`), row]);
  const { labels } = patterns.scheme;
  return (
    <Dialog title={t("keys.title")} size={1000} keys={{ "?": onClose }} onClose={onClose}>
      <Text size="sm" mb="md">
        {t("keys.mouse")}
      </Text>
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xl">
        <div>
          <KeyTable title={t("keys.groups.move")} rows={rows(MOVE)} />
          <KeyTable title={t("keys.groups.work")} rows={rows(WORK)} />
        </div>
        <div>
          <KeyTable title={t("heads.head")} rows={rows(HEAD)} />
          <KeyTable title={t("heads.units")} rows={rows(UNITS)} />
        </div>
        <KeyTable
          title={t("heads.pattern")}
          rows={labels.map((label) => [
            <>
              {say(label.names)}
              <Text
                size="xs"
                c="dimmed"
                style={{ wordBreak: "keep-all", overflowWrap: "anywhere" }}
              >
                {patterns.explain(label)}
              </Text>
            </>,
            label.key?.toUpperCase() ?? "",
          ])}
        />
      </SimpleGrid>
    </Dialog>
  );
}
