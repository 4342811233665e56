import { SimpleGrid, Textarea, TextInput } from "@mantine/core";

import type { SchemeLabel } from "../../api/types";
import type { FieldsProps } from "../../ui/kind";
import { useLocale } from "./strings";

type Name = "names" | "categoryNames" | "definitions" | "examples";

/** One text in both languages. */
export function Wording({
  name,
  value,
  onChange,
}: FieldsProps<SchemeLabel["names"]> & { name: Name }) {
  const { t } = useLocale();
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
      {(["zh", "en"] as const).map((language) => {
        const field = {
          label: t(`scheme.in.${language}`, { what: t(`scheme.${name}`) }),
          value: value[language],
          maxLength: 2000,
          onChange: (event: { target: { value: string } }) =>
            onChange({ ...value, [language]: event.target.value }),
        };
        return name === "names" || name === "categoryNames" ? (
          <TextInput key={language} {...field} />
        ) : (
          <Textarea key={language} {...field} autosize minRows={2} />
        );
      })}
    </SimpleGrid>
  );
}
