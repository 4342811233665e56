import { Anchor, Group, Stack, Text } from "@mantine/core";
import { useId } from "react";

import { once } from "../ui/once";
import { NodeLabel, withNuclei } from "./NodeLabel";
import { ParagraphTree } from "./ParagraphTree";
import { useLocale } from "./strings";
import { SummaryField } from "./SummaryField";
import type { Field } from "./tree/summary";
import type { Article, Node, Span } from "./types";
import type { SummaryTexts } from "./useSummary";

export function SummaryView(props: {
  article: Article;
  nodes: Node[];
  summary: SummaryTexts;
  cursor?: Span;
}) {
  const { article, nodes, summary, cursor } = props;
  const { t } = useLocale();
  return (
    <div className="view">
      <ParagraphTree
        article={article}
        cursor={cursor}
        branches={nodes.map(withNuclei)}
        label={(node) => <NodeLabel node={node} />}
        underRow={([number]) => <Suggested field={number} summary={summary} />}
      />
      <Stack component="aside" gap="sm">
        <Text size="sm" c="dimmed">
          {t("summary.hint")}
        </Text>
        <Suggested field="lead" summary={summary} />
        <Suggested field="abstract" summary={summary} />
      </Stack>
    </div>
  );
}

export function useFieldName() {
  const { t } = useLocale();
  return (field: Field) =>
    typeof field === "number" ? t("summary.topic", { number: field }) : t(`summary.${field}`);
}

/** A text that follows its suggestion until a person types in it. */
function Suggested({ field, summary }: { field: Field; summary: SummaryTexts }) {
  const { t } = useLocale();
  const nameOf = useFieldName();
  const id = useId();
  const offer = (label: string, run: () => void) => (
    <Anchor component="button" size="xs" onClick={once(run)}>
      {label}
    </Anchor>
  );
  return (
    <div>
      <Group justify="space-between" mt={6} mb={2}>
        <Text component="label" htmlFor={id} size="xs" fw={600}>
          {nameOf(field)}
        </Text>
        {summary.isOwn(field) ? (
          offer(t("summary.useSuggestion"), () => summary.write(field, null))
        ) : summary.isUnconfirmed(field) ? (
          offer(t("summary.confirm"), () => summary.confirm([field]))
        ) : (
          <Text size="xs" c="dimmed">
            {t("summary.confirmed")}
          </Text>
        )}
      </Group>
      <SummaryField {...{ id, field, summary }} />
    </div>
  );
}
