import { Group, NativeSelect, Text } from "@mantine/core";

import { useLocale } from "./strings";
import { FUNCTIONS } from "./tree/functions";
import type { Span } from "./types";
import { type TreeFunctions, useFunctionName } from "./useFunctions";

/** The pragmatic function of the selected node or paragraph. */
export function FunctionSelect({ span, functions }: { span: Span; functions: TreeFunctions }) {
  const { t } = useLocale();
  const nameOf = useFunctionName();
  const current = functions.of(span);
  if (!current) return null;
  const data = [...new Set([current.derived, current.function, ...FUNCTIONS])].map((value, at) => ({
    value,
    label: at ? nameOf(value) : t("functions.derived", { name: nameOf(value) }),
  }));
  return (
    <Group gap="xs" wrap="nowrap">
      <Text component="label" htmlFor="function" size="xs" c="dimmed">
        {t("functions.title")}
      </Text>
      <NativeSelect
        id="function"
        size="xs"
        flex={1}
        data={data}
        value={current.function}
        onChange={({ target }) => {
          functions.overrule(span, target.value);
          target.blur(); // or the next letter would choose another
        }}
      />
    </Group>
  );
}
