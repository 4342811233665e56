import { ActionIcon, Group, Text } from "@mantine/core";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";

import { useActions } from "../../ui/actions";
import type { Leaf } from "../tree/leaves";
import { cover, show } from "../tree/spans";
import { matterOf, type Round } from "./rounds";
import { useLocale } from "./strings";

interface Props {
  /** Those that have a step to show. */
  rounds: Round[];
  round: Round;
  leaves: Leaf[];
  onStep: (position: number) => void;
}

/** Says what the current round joins, and leads to the others. */
export function RoundBar({ rounds, round, leaves, onStep }: Props) {
  const { t } = useLocale();
  const at = rounds.indexOf(round);
  const [back, on] = [rounds[at - 1], rounds[at + 1]].map(
    (other) => other && (() => onStep(other.start)),
  );
  useActions(t("trace.title"), [
    { name: t("trace.round.previous"), keys: "pageup", run: back },
    { name: t("trace.round.next"), keys: "pagedown", run: on },
  ]);
  const button = (label: string, onClick: typeof on, Icon: typeof IconChevronLeft) => (
    <ActionIcon
      variant="default"
      aria-label={label}
      title={label}
      disabled={!onClick}
      {...{ onClick }}
    >
      <Icon size={16} />
    </ActionIcon>
  );
  return (
    <Group gap={8} wrap="nowrap" className="round">
      {rounds.length > 1 && (
        <>
          {button(t("trace.round.previous"), back, IconChevronLeft)}
          {button(t("trace.round.next"), on, IconChevronRight)}
          <Text size="sm" fw={600}>
            {t("trace.round.number", { number: at + 1, total: rounds.length })}
          </Text>
        </>
      )}
      <Text size="sm">
        {t(`trace.round.${matterOf(round, leaves)}`, {
          total: round.units.length,
          span: show(cover(round.units)),
        })}
      </Text>
    </Group>
  );
}
