import { NativeSelect } from "@mantine/core";

import type { ReadOptions } from "../api/types";
import type { FieldsProps } from "../ui/kind";
import { useLocale } from "./strings";

const TAKES = ["facts", "facts-or-whole", "whole", "lines"] as const;

/** Which part of a file the sentences come from. */
export function SentenceSourceSelect({ value, onChange }: FieldsProps<ReadOptions>) {
  const { t } = useLocale();
  return (
    <NativeSelect
      size="xs"
      miw={150}
      label={t("options.take")}
      value={value.take ?? TAKES[0]}
      onChange={({ target }) => onChange({ ...value, take: TAKES[target.selectedIndex] })}
      data={TAKES.map((take) => ({ value: take, label: t(`options.takes.${take}`) }))}
    />
  );
}
