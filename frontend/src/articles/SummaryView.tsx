import { Anchor, Group, Stack, Text, Textarea } from "@mantine/core";
import { useId } from "react";

import type { Editing } from "../features/editor/useEditing";
import { NodeLabel, withNuclei } from "./NodeLabel";
import { ParagraphTree } from "./ParagraphTree";
import { useLocale } from "./strings";
import type { Article, ArticleWork, Span } from "./types";

export function SummaryView(props: {
  article: Article;
  editing: Editing<ArticleWork>;
  cursor?: Span;
}) {
  const { article, editing, cursor } = props;
  const { t } = useLocale();
  const { labels, suggestions, edit } = editing;
  return (
    <div className="view">
      <ParagraphTree
        article={article}
        cursor={cursor}
        branches={labels.nodes.map(withNuclei)}
        label={(node) => <NodeLabel node={node} />}
        underRow={([number]) => (
          <Suggested
            label={t("summary.topic", { number })}
            own={labels.topics[number - 1]}
            suggestion={suggestions.topics[number - 1]}
            onChange={(text) =>
              edit({ topics: labels.topics.with(number - 1, text) }, `topic ${number}`)
            }
          />
        )}
      />
      <Stack component="aside" gap="sm">
        <Text size="sm" c="dimmed">
          {t("summary.hint")}
        </Text>
        {(["lead", "abstract"] as const).map((field) => (
          <Suggested
            key={field}
            label={t(`summary.${field}`)}
            own={labels[field]}
            suggestion={suggestions[field]}
            onChange={(text) => edit({ [field]: text }, field)}
          />
        ))}
      </Stack>
    </div>
  );
}

interface Props {
  label: string;
  own: string | null;
  suggestion: string;
  onChange: (text: string | null) => void;
}

/** A text that follows its suggestion until a person types in it. */
function Suggested({ label, own, suggestion, onChange }: Props) {
  const { t } = useLocale();
  const id = useId();
  return (
    <div>
      <Group justify="space-between" mt={6} mb={2}>
        <Text component="label" htmlFor={id} size="xs" fw={600}>
          {label}
        </Text>
        {own === null ? (
          <Text size="xs" c="dimmed">
            {t("summary.suggested")}
          </Text>
        ) : (
          <Anchor component="button" size="xs" onClick={() => onChange(null)}>
            {t("summary.useSuggestion")}
          </Anchor>
        )}
      </Group>
      <Textarea
        id={id}
        lang="zh"
        autosize
        variant={own === null ? "filled" : "default"}
        value={own ?? suggestion}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}
