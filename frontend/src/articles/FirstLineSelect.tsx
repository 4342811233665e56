import { NativeSelect } from "@mantine/core";

import type { ReadOptions } from "../api/types";
import type { FieldsProps } from "../ui/kind";
import { useLocale } from "./strings";

export function FirstLineSelect({ value, onChange }: FieldsProps<ReadOptions>) {
  const { t } = useLocale();
  return (
    <NativeSelect
      size="xs"
      miw={150}
      label={t("options.firstLine")}
      value={String(value.first_line_is_title ?? "")}
      onChange={({ target }) =>
        onChange({ ...value, first_line_is_title: target.value ? target.value === "true" : null })
      }
      data={[
        { value: "", label: t("common.automatic") },
        { value: "true", label: t("options.isTitle") },
        { value: "false", label: t("options.isParagraph") },
      ]}
    />
  );
}
