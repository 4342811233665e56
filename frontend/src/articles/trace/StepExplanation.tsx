import { Group, Text } from "@mantine/core";
import { IconPinFilled } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { ShortcutButton } from "../../features/editor/ShortcutButton";
import { useSourceName } from "../../ui/Disagreement";
import { percent } from "../../ui/percent";
import { show } from "../tree/spans";
import type { Step } from "../types";
import { useRelations } from "../useRelations";
import { isOverruled, type Move, rejected, taken, twin } from "./replay";
import { useLocale } from "./strings";

interface Props {
  step?: Step;
  /** Why there are no steps, if there are none. */
  emptiness?: "empty" | "noChoice";
  /** One module makes every move, whatever the other proposes. */
  isAlone: boolean;
  onMove?: (move: Move) => void;
}

export function StepExplanation({ step, emptiness, isAlone, onMove }: Props) {
  const { t } = useLocale();
  const { listNames: lists } = useRelations();
  const describe = useMoveText();
  const nameOf = useSourceName();
  if (emptiness) return <Text size="sm">{t(`trace.${emptiness}`)}</Text>;
  if (!step) return <Text size="sm">{t(lists ? "trace.doneLists" : "trace.done", { lists })}</Text>;
  const [made, same, rival] = [taken(step), twin(step), rejected(step)];
  const isYours = made.fixed !== undefined || (!isAlone && isOverruled(step));
  const title = isYours ? "yours" : same && !isAlone ? "oneDecision" : "taken";
  const hasFixed = [step.required, step.barred].some(
    (by) => by?.split.length || by?.combine.length,
  );
  return (
    <>
      <MoveCard
        title={t(`trace.${title}`)}
        verdict="taken"
        move={made}
        isPinned={isYours || step.pinned}
      >
        {same && (
          <Text size="sm" c="dark">
            {t("trace.same", { move: describe(same) })}
          </Text>
        )}
        {step.against?.map((source) => (
          <Text key={source} size="sm" c="dark" className="user-text">
            {t("trace.against", { source: nameOf(source) })}
          </Text>
        ))}
      </MoveCard>
      {rival && (
        <MoveCard title={t("trace.rejected")} verdict="rejected" move={rival}>
          {onMove && (
            <ShortcutButton keys="O" run={() => onMove(rival)} fullWidth mt={6}>
              {t("trace.takeInstead")}
            </ShortcutButton>
          )}
        </MoveCard>
      )}
      <Text size="sm" c="dimmed">
        {t(hasFixed ? "trace.howPinned" : same ? "trace.howThree" : "trace.how")}
      </Text>
    </>
  );
}

function useMoveText() {
  const { t } = useLocale();
  return ({ action, children: [left, right] }: Move) =>
    t(`trace.moves.${action}`, { left: show(left), right: show(right) });
}

function MoveCard(props: {
  title: string;
  verdict: "taken" | "rejected";
  move: Move;
  isPinned?: boolean;
  children?: ReactNode;
}) {
  const { title, verdict, move, isPinned } = props;
  const describe = useMoveText();
  return (
    <section className="move" aria-label={title} data-tone={move.action} data-verdict={verdict}>
      <Group gap={4}>
        {isPinned && <IconPinFilled size={13} aria-hidden />}
        <Text size="xs" fw={600} flex={1}>
          {title}
        </Text>
        {!move.fixed && <Text fw={600}>{percent(move.confidence)}</Text>}
      </Group>
      <Text size="sm" c="dark">
        {describe(move)}
      </Text>
      {props.children}
    </section>
  );
}
