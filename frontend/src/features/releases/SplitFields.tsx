import { Group, NativeSelect, NumberInput, Stack, Text } from "@mantine/core";

import { useMetadata } from "../../api/useMetadata";
import { useLocale } from "./strings";

export const PARTS = ["train", "dev", "test"] as const;

/** As typed: an emptied field is a string, which the form refuses, and not 0. */
export interface TypedSplit {
  percents: (number | string)[];
  seed: number | string;
  balance_by: string;
}

interface Props {
  project: number;
  split: TypedSplit;
  onChange: (split: TypedSplit) => void;
}

export function SplitFields({ project, split, onChange }: Props) {
  const { t } = useLocale();
  const { keys } = useMetadata(project);
  const number = { w: 100, min: 0, allowDecimal: false, hideControls: true };
  const required = { required: true, withAsterisk: false };
  return (
    <Stack gap={6} ml={32}>
      <Group gap="xs" align="end">
        {PARTS.map((part, at) => (
          <NumberInput
            key={part}
            {...number}
            {...required}
            label={t(`export.parts.${part}`)}
            suffix="%"
            value={split.percents[at]}
            onChange={(to) => onChange({ ...split, percents: split.percents.with(at, to) })}
          />
        ))}
        <NumberInput
          {...number}
          {...required}
          label={t("export.seed")}
          value={split.seed}
          onChange={(seed) => onChange({ ...split, seed })}
        />
        {keys.length > 0 && (
          <NativeSelect
            label={t("export.balanceBy")}
            maw={220}
            value={split.balance_by}
            onChange={(event) => onChange({ ...split, balance_by: event.target.value })}
            data={[
              { value: "", label: t("export.bySize") },
              ...keys.map(({ name }) => ({ value: name, label: name })),
            ]}
          />
        )}
      </Group>
      <Text size="xs" c="dimmed">
        {t("export.fixedHint")}
      </Text>
    </Stack>
  );
}
