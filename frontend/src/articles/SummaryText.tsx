import { Anchor, Group, Text } from "@mantine/core";
import type { SyntheticEvent } from "react";

import { once } from "../ui/once";
import { useLocale } from "./strings";
import { SummaryField } from "./SummaryField";
import type { Field } from "./tree/summary";
import type { SummaryTexts } from "./useSummary";

export function useFieldName() {
  const { t } = useLocale();
  return (field: Field) =>
    typeof field === "number" ? t("summary.topic", { number: field }) : t(`summary.${field}`);
}

export const fieldId = (field: Field) => `summary-${field}`;

const keepFromRow = (event: SyntheticEvent) => event.stopPropagation();

/** A topic sentence, the lead or the abstract, in the tree. It follows its suggestion until it is changed. */
export function SummaryText({ field, summary }: { field: Field; summary: SummaryTexts }) {
  const { t } = useLocale();
  const nameOf = useFieldName();
  const offer = (label: string, run: () => void) => (
    <Anchor component="button" size="xs" ml="auto" onClick={once(run)}>
      {label}
    </Anchor>
  );
  return (
    <div
      onClick={keepFromRow}
      onMouseDown={keepFromRow}
      onKeyDown={({ key, nativeEvent, target }) =>
        key === "Escape" && !nativeEvent.isComposing && (target as HTMLElement).blur()
      }
    >
      <Group gap="0 8px" mt={6} mb={2}>
        <Text component="label" htmlFor={fieldId(field)} size="xs" fw={600}>
          {nameOf(field)}
        </Text>
        {typeof field === "number" && (
          <Text span size="xs" c="dimmed">
            {t("summary.pickHint")}
          </Text>
        )}
        {summary.isOwn(field) ? (
          offer(t("summary.useSuggestion"), () => summary.write(field, null))
        ) : summary.isUnconfirmed(field) ? (
          offer(t("summary.confirm"), () => summary.confirm([field]))
        ) : (
          <Text span size="xs" c="dimmed" ml="auto">
            {t("summary.confirmed")}
          </Text>
        )}
      </Group>
      <SummaryField id={fieldId(field)} {...{ field, summary }} />
    </div>
  );
}
