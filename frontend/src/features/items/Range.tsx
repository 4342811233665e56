import { Group, NumberInput, Text } from "@mantine/core";
import { useState } from "react";

import { useLocale } from "./strings";

const ENDS = ["min", "max"] as const;

interface Props {
  label: string;
  max: number;
  /** The values are shares, which are typed as percentages. */
  isPercent?: boolean;
  values: (number | undefined)[];
  onChange: (min: string, max: string) => void;
}

/** A lower and an upper limit, either of which may be blank. */
export function Range({ label, max, isPercent, values, onChange }: Props) {
  const { t } = useLocale();
  const scale = isPercent ? 100 : 1;
  const [typed, setTyped] = useState<(number | string)[]>(
    values.map((value) => (value === undefined ? "" : Math.round(value * scale))),
  );
  function change(at: number, value: number | string) {
    const next = typed.map((old, other) => (other === at ? value : old));
    const [low, high] = next.map((one) => (one === "" ? "" : `${Number(one) / scale}`));
    setTyped(next);
    onChange(low, high);
  }
  return (
    <Group gap={4} wrap="nowrap">
      <Text size="xs" mx={2}>
        {label}
      </Text>
      {ENDS.map((end, at) => (
        <NumberInput
          key={end}
          size="xs"
          w={56}
          max={max}
          hideControls
          allowDecimal={false}
          allowNegative={false}
          clampBehavior="strict"
          suffix={isPercent ? "%" : undefined}
          aria-label={`${label} ${t(`filters.${end}`)}`}
          placeholder={t(`filters.${end}`)}
          value={typed[at]}
          onChange={(value) => change(at, value)}
        />
      ))}
    </Group>
  );
}
