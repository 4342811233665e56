import { ActionIcon, Group, Slider, Title } from "@mantine/core";
import {
  IconChevronLeft,
  IconChevronRight,
  IconPlayerPauseFilled,
  IconPlayerPlayFilled,
  IconPlayerSkipBack,
  IconPlayerSkipForward,
} from "@tabler/icons-react";
import { type ReactNode, useEffect, useState } from "react";

import { useActions } from "../../ui/actions";
import { useLocale } from "./strings";

const STEP_MS = 1500;

interface Props {
  /** From 0 to `steps`, which is the result. */
  position: number;
  steps: number;
  onChange: (position: number) => void;
}

export function TracePlayer({ position, steps, onChange }: Props) {
  const { t } = useLocale();
  const [direction, setDirection] = useState(0);

  useEffect(() => {
    if (!direction) return;
    const timer = setTimeout(() => {
      const next = Math.min(Math.max(position + direction, 0), steps);
      onChange(next);
      if (next === 0 || next === steps) setDirection(0);
    }, STEP_MS);
    return () => clearTimeout(timer);
  }, [direction, position, steps, onChange]);

  const goTo = (target: number) => () => {
    setDirection(0);
    onChange(Math.min(Math.max(target, 0), steps));
  };
  const toggle = (way: number) => () => {
    setDirection(direction === way ? 0 : way);
    if (position === (way > 0 ? steps : 0)) onChange(steps - position);
  };
  useActions(t("trace.title"), [
    { name: t("trace.previous"), keys: "arrowleft", run: goTo(position - 1) },
    { name: t("trace.next"), keys: "arrowright", run: goTo(position + 1) },
    { name: t("trace.first"), keys: "home", run: goTo(0) },
    { name: t("trace.last"), keys: "end", run: goTo(steps) },
    { name: t("trace.play"), keys: "p", run: toggle(1) },
    { name: t("trace.playBack"), keys: "shift+p", run: toggle(-1) },
  ]);

  const button = (label: string, onClick: () => void, icon: ReactNode, disabled: boolean) => (
    <ActionIcon
      variant="default"
      size="lg"
      flex={1}
      aria-label={label}
      title={label}
      {...{ onClick, disabled }}
    >
      {icon}
    </ActionIcon>
  );
  const play = (way: number, label: string) =>
    direction === way
      ? button(t("trace.pause"), toggle(way), <IconPlayerPauseFilled size={16} />, false)
      : button(
          label,
          toggle(way),
          <IconPlayerPlayFilled size={16} style={{ scale: `${way} 1` }} />,
          steps === 0,
        );
  const [isFirst, isLast] = [position === 0, position === steps];
  return (
    <>
      <Title order={2} size="h5" aria-live="polite">
        {isLast ? t("trace.result") : t("trace.step", { number: position + 1, total: steps })}
      </Title>
      <Group gap={4} wrap="nowrap">
        {button(t("trace.first"), goTo(0), <IconPlayerSkipBack size={16} />, isFirst)}
        {button(t("trace.previous"), goTo(position - 1), <IconChevronLeft size={18} />, isFirst)}
        {play(-1, t("trace.playBack"))}
        {play(1, t("trace.play"))}
        {button(t("trace.next"), goTo(position + 1), <IconChevronRight size={18} />, isLast)}
        {button(t("trace.last"), goTo(steps), <IconPlayerSkipForward size={16} />, isLast)}
      </Group>
      {steps > 0 && (
        <Slider
          size="sm"
          label={null}
          thumbLabel={t("trace.position")}
          max={steps}
          value={position}
          onChange={(value) => goTo(value)()}
        />
      )}
    </>
  );
}
