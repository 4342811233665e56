import { NativeSelect } from "@mantine/core";

import type { ReadOptions } from "../api/types";
import type { FieldsProps } from "../ui/kind";
import { useLocale } from "./strings";

const CHOICES = [
  ["first_line_is_title", "firstLine", "isTitle", "isParagraph"],
  ["article_per_line", "perLine", "isArticle", "isOfOne"],
] as const;

/** What the first line of a file is, and whether each line is an article. */
export function FirstLineSelect({ value, onChange }: FieldsProps<ReadOptions>) {
  const { t } = useLocale();
  return CHOICES.map(([name, label, yes, no]) => (
    <NativeSelect
      key={name}
      size="xs"
      miw={150}
      label={t(`options.${label}`)}
      value={String(value[name] ?? "")}
      onChange={({ target }) =>
        onChange({ ...value, [name]: target.value ? target.value === "true" : null })
      }
      data={[
        { value: "", label: t("common.automatic") },
        { value: "true", label: t(`options.${yes}`) },
        { value: "false", label: t(`options.${no}`) },
      ]}
    />
  ));
}
