import { SimpleGrid, Text, Title } from "@mantine/core";
import type { CSSProperties } from "react";

import { ActionButton } from "../features/editor/ShortcutButton";
import { slice } from "../ui/offsets";
import { percent } from "../ui/percent";
import { useLocale } from "./strings";
import type { HeadActions } from "./useHeadActions";
import type { Heads } from "./useHeads";
import type { Selecting } from "./useSelecting";

/** What the selected words can become: an argument of the current head, or the head. */
export function SelectionCard(props: { heads: Heads; selecting: Selecting; actions: HeadActions }) {
  const { t } = useLocale();
  const { heads, selecting, actions } = props;
  const { row, unit, names } = heads;
  const argument = selecting.offered ? undefined : heads.argument;
  const [start, end] = selecting.offered?.span ?? argument?.span ?? [0, 0];
  const head = unit?.head && slice(row.text, unit.head[0], unit.head[1]);
  const hasRoles = actions.give.some(({ run }) => run);
  return (
    <>
      <Title order={2} size="h4" lang="zh" lineClamp={2} aria-live="polite">
        {slice(row.text, start, end)}
      </Title>
      {heads.hasRoles && head && (
        <Text size="xs" c="dimmed">
          {t(hasRoles ? "heads.roleOf" : "heads.holdsHead", { head })}
        </Text>
      )}
      <SimpleGrid cols={2} spacing={4} verticalSpacing={4}>
        {hasRoles &&
          actions.give.map((action) => (
            <ActionButton
              key={action.label.name}
              action={action}
              isPressed={argument && action.label.name === argument.role}
            >
              <span
                className="role-name"
                title={names.explain(action.label)}
                style={{ "--role": action.label.colour } as CSSProperties}
              >
                {action.name}
              </span>
            </ActionButton>
          ))}
      </SimpleGrid>
      {argument?.confidence !== undefined && (
        <Text size="xs" c="dimmed">
          {t("heads.chance", { chance: percent(argument.confidence) })}
        </Text>
      )}
      {argument && <ActionButton action={actions.removeArgument} />}
      {actions.take.run && <ActionButton action={actions.take} />}
      <ActionButton action={actions.unselect} variant="subtle" color="gray" c="dimmed" />
    </>
  );
}
