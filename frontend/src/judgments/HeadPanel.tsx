import { Button, Divider, Group, Kbd, Progress, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconScissors } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { NoPredictionNotice } from "../features/editor/NoPredictionNotice";
import { ShortcutButton } from "../features/editor/ShortcutButton";
import type { Editing } from "../features/editor/useEditing";
import { slice } from "../ui/offsets";
import { percent } from "../ui/percent";
import { cutsIn, hasHead, same } from "./edits";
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
  onHelp: () => void;
}) {
  const { work, heads, onHelp } = props;
  const { t } = useLocale();
  const total = heads.rows.length;
  const done = heads.rows.filter(({ accepted }) => accepted).length;
  const isRated = heads.rows.some(
    ({ boundaries, predicted }) => boundaries ?? predicted?.some((unit) => "confidence" in unit),
  );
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
      </Group>
      <ShortcutButton keys="Enter" run={heads.accept} isPrimary>
        {t(accept)}
      </ShortcutButton>
      <SimpleGrid cols={2} spacing={6}>
        <ShortcutButton keys="A" run={heads.acceptRest}>
          {t("heads.acceptRest")}
        </ShortcutButton>
        <ShortcutButton keys="D" run={heads.toDoubt} repeats>
          {t("heads.nextDoubt")}
        </ShortcutButton>
      </SimpleGrid>
      <Divider />
      <HeadControls heads={heads} />
      <UnitControls heads={heads} />
      <NoPredictionNotice work={work} />
      <Text size="xs" c="dimmed">
        {t("heads.help")} {work.prediction && t(isRated ? "heads.helpDoubt" : "heads.unrated")}
      </Text>
      <ShortcutButton run={onHelp}>{t("keys.title")}</ShortcutButton>
    </Stack>
  );
}

function HeadControls({ heads }: { heads: Heads }) {
  const { t, say } = useLocale();
  const { row, unit, patterns } = heads;
  return (
    <>
      <Section
        title={t("heads.head")}
        note={t("review.sentence", { number: heads.place.sentence + 1 })}
      >
        {heads.choices.map(({ span, confidence }, at) => (
          <button
            key={span.join()}
            className="candidate"
            aria-pressed={same(span, unit?.head ?? null)}
            onClick={heads.pick(span)}
          >
            <Kbd size="xs">{at + 1}</Kbd>
            <span lang="zh">{slice(row.text, span[0], span[1])}</span>
            <small>{confidence < 0.01 ? "<1%" : percent(confidence)}</small>
          </button>
        ))}
        {unit && !hasHead(row.text, unit) && (
          <Text size="sm" c="orange.9">
            {unit.head && t("drag.punctuation")} {t("heads.drag")}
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
          {patterns.scheme.labels.map((label) => (
            <Button
              key={label.name}
              size="compact-xs"
              variant="default"
              className="choice"
              title={patterns.explain(label)}
              aria-pressed={label.name === unit?.pattern}
              disabled={!unit?.head}
              onClick={heads.setPattern(label.name)}
            >
              {say(label.names)}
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
      {!heads.split && (heads.canSplit || row.units.length > 1) && (
        <Text size="xs" c="dimmed">
          {t(!heads.canSplit ? "heads.noSplitting" : unit ? "heads.noCut" : "heads.noUnit")}
        </Text>
      )}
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

function Section(props: { title: string; keys?: string; note?: string; children: ReactNode }) {
  return (
    <Stack gap={3} role="group" aria-label={props.title}>
      <Group justify="space-between" fz="xs" c="dimmed">
        <span>
          {props.title} {props.keys && <kbd className="key">{props.keys}</kbd>}
        </span>
        {props.note}
      </Group>
      {props.children}
    </Stack>
  );
}
