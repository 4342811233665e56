import { Anchor, Divider, Group, Menu, Progress, Stack, Text, Title } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import { type MouseEvent, useState } from "react";

import { ActionItem, PanelMenu } from "../features/editor/ActionMenu";
import { NoPredictionNotice } from "../features/editor/NoPredictionNotice";
import { ActionButton } from "../features/editor/ShortcutButton";
import type { Action } from "../ui/actions";
import { Chooser, matches } from "../ui/Chooser";
import { Disagreement } from "../ui/Disagreement";
import { slice } from "../ui/offsets";
import { percent } from "../ui/percent";
import { ratingOf } from "./doubts";
import { hasHead, same } from "./edits";
import { SelectionCard } from "./SelectionCard";
import { useLocale } from "./strings";
import type { JudgmentWork } from "./types";
import { type HeadActions, useHeadActions } from "./useHeadActions";
import type { Heads } from "./useHeads";
import type { Selecting } from "./useSelecting";

/** A less likely candidate has its key, and no button. */
const RIVAL = 0.05;

interface Props {
  work: JudgmentWork;
  heads: Heads;
  selecting: Selecting;
  why: Action;
}

// A click leaves the focus where it was, so that Enter goes on accepting.
const keepFocus = (event: MouseEvent) =>
  event.target instanceof HTMLInputElement || event.preventDefault();

/** The next step, and under it the current head or the selected words. */
export function HeadPanel({ work, heads, selecting, why }: Props) {
  const { t } = useLocale();
  const [isChoosing, setChoosing] = useState(false);
  const actions = useHeadActions(work, heads, selecting, { chooseEvent: () => setChoosing(true) });
  const total = heads.rows.length;
  const done = heads.rows.filter(({ accepted }) => accepted).length;
  const progress = t("heads.progress", { done, total });
  const doubts = heads.doubts.places.length;
  const isRated = heads.rows.some(({ predicted }) => predicted?.some((one) => "confidence" in one));
  return (
    <Stack component="aside" gap={8} onMouseDown={keepFocus}>
      <Group gap="sm" wrap="nowrap" mih={30}>
        <Stack gap={2} flex={1}>
          <Text size="xs">{progress}</Text>
          <Progress size="xs" value={(100 * done) / total} aria-label={progress} />
        </Stack>
        {doubts > 0 && (
          <ActionButton action={actions.toDoubt} repeats>
            {t("heads.toCheck", { count: doubts })}
          </ActionButton>
        )}
      </Group>
      <ActionButton action={actions.accept} isPrimary variant={heads.isDone ? "light" : "filled"} />
      <Divider my={2} />
      {isChoosing ? (
        <EventChooser heads={heads} onClose={() => setChoosing(false)} />
      ) : selecting.offered || heads.argument ? (
        <SelectionCard {...{ heads, selecting, actions }} />
      ) : (
        <>
          <HeadCard {...{ heads, actions }} />
          <Text size="xs" c={selecting.note ? "orange.9" : "dimmed"} aria-live="polite">
            {selecting.note
              ? t(`drag.${selecting.note}`)
              : t(heads.hasRoles && heads.unit?.head ? "heads.helpRoles" : "heads.help")}
          </Text>
          {why.run && (
            <Anchor component="button" size="xs" ta="left" onClick={why.run}>
              {why.name}
            </Anchor>
          )}
        </>
      )}
      {heads.cannotDraft && <Text size="xs">{t("heads.cannotDraft")}</Text>}
      {work.prediction && !isRated && (
        <Text size="xs" c="dimmed">
          {t("heads.unrated")}
        </Text>
      )}
      <NoPredictionNotice work={work} />
    </Stack>
  );
}

function HeadCard({ heads, actions }: { heads: Heads; actions: HeadActions }) {
  const { t, say } = useLocale();
  const { row, unit, names } = heads;
  const head = unit?.head ?? null;
  const choices = heads.choices
    .map((choice, at) => ({ ...choice, pick: actions.picks[at], isHead: same(choice.span, head) }))
    .filter(({ isHead, confidence }) => isHead || confidence >= RIVAL);
  const rest = [...(head ? actions.edges : []), ...actions.units].filter(({ run }) => run);
  return (
    <>
      <Group justify="space-between" align="baseline" gap={8} wrap="nowrap">
        <Title order={2} size="h4" lang={head ? "zh" : undefined} lineClamp={2}>
          {head ? slice(row.text, head[0], head[1]) : t("heads.noHead")}
        </Title>
        <Text size="xs" c="dimmed" flex="none">
          {t("review.sentence", { number: heads.place.sentence + 1 })}
        </Text>
      </Group>
      {unit && !hasHead(row.text, unit) && (
        <Text size="sm" c="orange.9">
          {head && t("drag.punctuation")} {t("heads.drag")}
        </Text>
      )}
      {choices.length > 0 && (
        <Stack gap={4} role="group" aria-label={t("heads.chances")}>
          <Text size="xs" c="dimmed">
            {t("heads.chances")}
          </Text>
          {choices.map(({ span, confidence, pick, isHead }) => (
            <ActionButton
              key={span.join()}
              action={{ ...pick, run: pick.run ?? (() => {}) }}
              isPressed={isHead}
            >
              <span lang="zh">{slice(row.text, span[0], span[1])}</span>&ensp;
              <small>{percent(confidence)}</small>
            </ActionButton>
          ))}
        </Stack>
      )}
      <Disagreement
        views={(unit && ratingOf(row, unit))?.disagreement?.map(({ source, heads: spans }) => ({
          source,
          says:
            spans.map(([start, end]) => slice(row.text, start, end)).join(t("review.comma")) ||
            t("heads.noHead"),
        }))}
      />
      {head && row.scheme.events && (
        <ActionButton action={actions.event}>
          {t("heads.event")}
          {t("heads.colon")}
          {unit?.event ? names.nameOf(unit.event) : t("heads.noLabel")}
        </ActionButton>
      )}
      {actions.carry?.run && <ActionButton action={actions.carry} />}
      {actions.draft.run && <ActionButton action={actions.draft} />}
      <Group gap={6} grow wrap="nowrap" preventGrowOverflow={false}>
        {head && (
          <PanelMenu
            name={`${t("heads.pattern")}${t("heads.colon")}${unit?.pattern ? names.nameOf(unit.pattern) : t("heads.noLabel")}`}
          >
            {actions.patterns.map(({ label, run }) => (
              <Menu.Item
                key={label.name}
                py={4}
                maw={300}
                onClick={run}
                rightSection={label.name === unit?.pattern && <IconCheck size={14} aria-hidden />}
              >
                {say(label.names)}
                <Text size="xs" c="dimmed">
                  {names.explain(label)}
                </Text>
              </Menu.Item>
            ))}
          </PanelMenu>
        )}
        <PanelMenu name={t("heads.change")}>
          {rest.map((action) => (
            <ActionItem key={action.name} action={action} />
          ))}
        </PanelMenu>
      </Group>
    </>
  );
}

function EventChooser({ heads, onClose }: { heads: Heads; onClose: () => void }) {
  const { t, say } = useLocale();
  const [search, setSearch] = useState("");
  const choice = (content: string, name?: string) => ({
    id: name ?? "",
    content,
    run() {
      heads.setEvent(name)?.();
      onClose();
    },
  });
  const found = (heads.row.scheme.events ?? [])
    .filter(({ name, names }) => matches(`${name} ${names.en} ${names.zh}`, search))
    .map(({ name, names }) => choice(say(names), name));
  return (
    <Chooser
      label={t("heads.event")}
      search={search}
      onSearch={setSearch}
      choices={search ? found : [...found, { ...choice(t("heads.noLabel")), id: "none" }]}
      onKeyDown={({ key, nativeEvent }) =>
        key === "Escape" && !nativeEvent.isComposing && onClose()
      }
      onBlur={onClose}
      autoFocus
    />
  );
}
