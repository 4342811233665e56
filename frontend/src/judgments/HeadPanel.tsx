import { Button, Divider, Group, Kbd, Progress, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconScissors } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { NoPredictionNotice } from "../features/editor/NoPredictionNotice";
import { ShortcutButton } from "../features/editor/ShortcutButton";
import type { Editing } from "../features/editor/useEditing";
import { slice } from "../ui/offsets";
import { percent } from "../ui/percent";
import { UndoRedo } from "../ui/UndoRedo";
import { cutsIn, PATTERNS, same } from "./edits";
import { useLocale } from "./strings";
import type { JudgmentWork } from "./types";
import type { Heads } from "./useHeads";

const EDGES = [
  { name: "start", keys: ["[", "]"] },
  { name: "end", keys: ["⇧←", "⇧→"] },
] as const;

/** Everything that the keys do, as buttons that show their key. */
export function HeadPanel(props: {
  work: JudgmentWork;
  editing: Editing<JudgmentWork>;
  heads: Heads;
}) {
  const { work, editing, heads } = props;
  const { t } = useLocale();
  const total = heads.rows.length;
  const done = heads.rows.filter(({ accepted }) => accepted).length;
  const nextLabel = work.next_item === null ? "heads.back" : "heads.openNext";
  const accept = heads.isDone ? nextLabel : heads.isLast ? "heads.acceptLast" : "heads.accept";
  return (
    // A click leaves the focus where it was, so that Enter goes on accepting.
    <Stack component="aside" gap={10} onMouseDown={(event) => event.preventDefault()}>
      <Group gap={6} wrap="nowrap">
        <Stack gap={2} flex={1} mr={6}>
          <Text size="xs">{t("heads.progress", { done, total })}</Text>
          <Progress
            size="sm"
            value={(100 * done) / total}
            aria-label={t("heads.progress", { done, total })}
          />
        </Stack>
        <UndoRedo {...editing} />
      </Group>
      <ShortcutButton keys="Enter" run={heads.accept} isPrimary>
        {t(accept)}
      </ShortcutButton>
      <SimpleGrid cols={2} spacing={6}>
        <ShortcutButton keys="A" run={heads.acceptRest}>
          {t("heads.acceptRest")}
        </ShortcutButton>
        <ShortcutButton keys="D" run={heads.toDoubt}>
          {t("heads.nextDoubt")}
        </ShortcutButton>
      </SimpleGrid>
      <Divider />
      <HeadControls heads={heads} />
      <UnitControls heads={heads} />
      <Text size="xs" c="dimmed">
        {t("heads.help")} {heads.canSplit && t("heads.helpSplit")}
      </Text>
      <NoPredictionNotice work={work} />
    </Stack>
  );
}

function HeadControls({ heads }: { heads: Heads }) {
  const { t } = useLocale();
  const { row, unit } = heads;
  return (
    <>
      <Section title={t("heads.head")}>
        {heads.choices.map(({ span, confidence }, at) => (
          <button
            key={span.join()}
            className="candidate"
            aria-pressed={same(span, unit?.head ?? null)}
            onClick={heads.pick(span)}
          >
            <Kbd size="xs">{at + 1}</Kbd>
            <span lang="zh">{slice(row.text, span[0], span[1])}</span>
            <small>{percent(confidence)}</small>
          </button>
        ))}
        {unit?.head === null && (
          <Text size="sm" c="orange.9">
            {t("heads.drag")}
          </Text>
        )}
        <Group justify="space-between" mt={4} gap={4} wrap="nowrap">
          {([0, 1] as const).map((edge) => (
            <Group key={edge} gap={4} wrap="nowrap">
              <Text size="xs">{t(`heads.edges.${EDGES[edge].name}`)}</Text>
              {([-1, 1] as const).map((by, side) => (
                <Button
                  key={by}
                  size="compact-xs"
                  variant="default"
                  miw={36}
                  aria-label={t(by < 0 ? "heads.moveLeft" : "heads.moveRight", {
                    edge: t(`heads.edges.${EDGES[edge].name}`),
                  })}
                  disabled={!heads.moveEdge(edge, by)}
                  onClick={heads.moveEdge(edge, by)}
                >
                  {EDGES[edge].keys[side]}
                </Button>
              ))}
            </Group>
          ))}
        </Group>
      </Section>
      <Section title={t("heads.pattern")} keys="P">
        <Group gap={4}>
          {PATTERNS.map((pattern) => (
            <Button
              key={pattern}
              size="compact-xs"
              variant="default"
              className="choice"
              title={t(`patternHints.${pattern}`)}
              aria-pressed={pattern === unit?.pattern}
              disabled={!unit?.head}
              onClick={heads.setPattern(pattern)}
            >
              {t(`patterns.${pattern}`)}
            </Button>
          ))}
        </Group>
      </Section>
    </>
  );
}

function UnitControls({ heads }: { heads: Heads }) {
  const { t } = useLocale();
  const { row, unit } = heads;
  const cuts = unit && heads.canSplit ? cutsIn(row, unit) : [];
  return (
    <Section title={t("heads.units")}>
      <SimpleGrid cols={2} spacing={6} verticalSpacing={6}>
        {(heads.canSplit || row.units.length > 1) && (
          <>
            <ShortcutButton keys="⇧M" run={heads.merge(-1)}>
              {t("heads.mergeBack")}
            </ShortcutButton>
            <ShortcutButton keys="M" run={heads.merge(1)}>
              {t("heads.mergeOn")}
            </ShortcutButton>
            <ShortcutButton keys="S" run={heads.split}>
              {t("heads.split")}
            </ShortcutButton>
            <ShortcutButton keys="Del" run={heads.removeHead}>
              {t("heads.remove")}
            </ShortcutButton>
          </>
        )}
        <ShortcutButton keys="N" run={heads.toggleNoHead} isPressed={!unit}>
          {t("heads.noHead")}
        </ShortcutButton>
        <ShortcutButton run={heads.restore}>{t("common.usePrediction")}</ShortcutButton>
      </SimpleGrid>
      {cuts.length > 1 && (
        <Group gap={4} mt={4}>
          {cuts.map((cut) => (
            <Button
              key={cut}
              size="compact-xs"
              variant="subtle"
              lang="zh"
              leftSection={<IconScissors size={12} />}
              aria-label={t("heads.splitBefore", { words: slice(row.text, cut, cut + 4) })}
              onClick={heads.splitAt(cut)}
            >
              {slice(row.text, cut, cut + 4)}…
            </Button>
          ))}
        </Group>
      )}
    </Section>
  );
}

function Section(props: { title: string; keys?: string; children: ReactNode }) {
  return (
    <Stack gap={3} role="group" aria-label={props.title}>
      <Text size="xs" c="dimmed">
        {props.title} {props.keys && <kbd className="key">{props.keys}</kbd>}
      </Text>
      {props.children}
    </Stack>
  );
}
