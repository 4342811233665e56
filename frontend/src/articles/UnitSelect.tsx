import { NativeSelect } from "@mantine/core";

import type { Project } from "../api/types";
import type { FieldsProps } from "../ui/kind";
import { useLocale } from "./strings";
import { type Unit, UNITS } from "./unit";

export function UnitSelect({ value, onChange }: FieldsProps<Partial<Project>>) {
  const { t } = useLocale();
  return (
    <NativeSelect
      label={t("options.unit")}
      description={t("options.unitHint")}
      value={value.unit}
      onChange={(event) => onChange({ unit: event.target.value as Unit })}
      data={UNITS.map((unit) => ({ value: unit, label: t(`options.units.${unit}`) }))}
    />
  );
}
