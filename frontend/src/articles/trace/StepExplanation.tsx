import { Group, Text } from "@mantine/core";
import { IconPinFilled } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { ShortcutButton } from "../../features/editor/ShortcutButton";
import { percent } from "../../ui/percent";
import { useLocale } from "../strings";
import { show } from "../tree/spans";
import type { Step } from "../types";
import { type Move, rejected, taken } from "./replay";

interface Props {
  step?: Step;
  isEmpty: boolean;
  onMove?: (move: Move) => void;
}

export function StepExplanation({ step, isEmpty, onMove }: Props) {
  const { t } = useLocale();
  if (!step) return <Text size="sm">{t(isEmpty ? "trace.empty" : "trace.done")}</Text>;
  return (
    <>
      <MoveCard verdict="taken" move={taken(step)} isPinned={step.pinned} />
      <MoveCard verdict="rejected" move={rejected(step)}>
        {onMove && (
          <ShortcutButton keys="O" run={() => onMove(rejected(step))} fullWidth mt={6}>
            {t("trace.takeInstead")}
          </ShortcutButton>
        )}
      </MoveCard>
      <Text size="sm" c="dimmed">
        {t("trace.how")}
      </Text>
    </>
  );
}

function MoveCard(props: {
  verdict: "taken" | "rejected";
  move: Move;
  isPinned?: boolean;
  children?: ReactNode;
}) {
  const { verdict, move, isPinned } = props;
  const { t } = useLocale();
  const [left, right] = move.children.map(show);
  const title = t(`trace.${isPinned ? "yours" : verdict}`);
  return (
    <section className="move" aria-label={title} data-tone={move.action} data-verdict={verdict}>
      <Group gap={4}>
        {isPinned && <IconPinFilled size={13} aria-hidden />}
        <Text size="xs" fw={600} flex={1}>
          {title}
        </Text>
        <Text fw={600}>{percent(move.confidence)}</Text>
      </Group>
      <Text size="sm" c="dark">
        {t(`trace.moves.${move.action}`, { left, right })}
      </Text>
      {props.children}
    </section>
  );
}
