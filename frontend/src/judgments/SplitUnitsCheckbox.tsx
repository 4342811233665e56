import { Checkbox } from "@mantine/core";

import type { Project } from "../api/types";
import type { FieldsProps } from "../ui/kind";
import { useLocale } from "./strings";

export function SplitUnitsCheckbox({ value, onChange }: FieldsProps<Partial<Project>>) {
  const { t } = useLocale();
  return (
    <Checkbox
      label={t("options.split")}
      description={t("options.splitHint")}
      checked={value.split_units}
      onChange={(event) => onChange({ split_units: event.target.checked })}
    />
  );
}
