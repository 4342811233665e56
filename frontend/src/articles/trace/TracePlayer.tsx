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

import { useKeys } from "../../ui/useKeys";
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
  useKeys({
    arrowleft: goTo(position - 1),
    arrowright: goTo(position + 1),
    home: goTo(0),
    end: goTo(steps),
    p: toggle(1),
    "shift+p": toggle(-1),
  });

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
