import { Group, Text } from "@mantine/core";
import { Fragment, useRef, useState } from "react";

import { ShortcutButton } from "../features/editor/ShortcutButton";
import { Dialog } from "../ui/Dialog";
import { useKeys } from "../ui/useKeys";
import { useLocale } from "./strings";
import { SummaryField } from "./SummaryField";
import { useFieldName } from "./SummaryText";
import { TopicClauses } from "./TopicClauses";
import type { Field } from "./tree/summary";
import type { Article, TreeLabels } from "./types";
import type { SummaryTexts } from "./useSummary";

/** So many topic sentences fit on a screen. */
const PAGE = 6;

interface Props {
  article: Article;
  summary: SummaryTexts;
  isReview: boolean;
  onSubmit: (changes?: Partial<TreeLabels>) => void;
  onClose: () => void;
}

/** Before a submission, the suggestions that nobody has confirmed, each beside its paragraph. */
export function SummaryDialog({ article, summary, isReview, onSubmit, onClose }: Props) {
  const { t } = useLocale();
  const nameOf = useFieldName();
  // A text stays in its place while it is typed in. The last two follow the topic sentences.
  const [asked] = useState(() => ({
    topics: summary.unconfirmed.filter((field) => typeof field === "number"),
    rest: (["lead", "abstract"] as const).filter((field) => !summary.isOwn(field)),
  }));
  const list = useRef<HTMLDivElement>(null);
  /** A paragraph is shortened until its topic sentence is worked on. */
  const [opened, setOpened] = useState<Field[]>([]);
  const [page, setPage] = useState(1);
  const pages = Math.max(Math.ceil(asked.topics.length / PAGE), 1);
  const isLast = page === pages;
  const shown: Field[] = [
    ...asked.topics.slice((page - 1) * PAGE, page * PAGE),
    ...(isLast ? asked.rest : []),
  ];
  useKeys({}, { subject: page });
  function confirm() {
    if (isLast) return onSubmit(summary.confirming(shown));
    summary.confirm(shown);
    setPage(page + 1);
    list.current?.closest("[role=dialog]")?.scrollTo({ top: 0 });
  }
  /** No key confirms what is out of sight: it scrolls there first. */
  function readOn() {
    const [texts, dialog] = [list.current, list.current?.closest("[role=dialog]")];
    if (!texts || !dialog) return;
    const hidden = texts.getBoundingClientRect().bottom - dialog.getBoundingClientRect().bottom;
    if (hidden > 0) dialog.scrollBy({ top: 0.9 * dialog.clientHeight });
    else confirm();
  }
  const skip = () => onSubmit();
  const role = isReview ? "review" : "answer";
  return (
    <Dialog
      title={t("summary.ask")}
      size={1120}
      keys={{ enter: readOn, "mod+enter": readOn, s: skip }}
      onClose={onClose}
    >
      <div className="asked" ref={list} tabIndex={-1} data-autofocus>
        <Text size="sm" c="dimmed">
          {t("summary.askHint")}
        </Text>
        {shown.map((field) => (
          <Fragment key={field}>
            <Text component="label" htmlFor={`asked-${field}`} size="xs" fw={600}>
              {nameOf(field)}
            </Text>
            <SummaryField
              id={`asked-${field}`}
              {...{ field, summary }}
              onFocus={() => setOpened([...opened, field])}
            />
            {typeof field === "number" && (
              <Text
                className="user-text"
                lang="zh"
                fz={13}
                lh="19px"
                c="dimmed"
                lineClamp={opened.includes(field) ? undefined : 3}
                onClick={() => setOpened([...opened, field])}
              >
                <TopicClauses
                  number={field}
                  text={article.paragraphs[field - 1]}
                  summary={summary}
                  isPickable
                />
              </Text>
            )}
          </Fragment>
        ))}
      </div>
      <Group mt="sm" justify="end" gap="sm">
        {pages > 1 && (
          <Text size="sm" c="dimmed" mr="auto" aria-live="polite">
            {t("summary.page", { page, pages })}
          </Text>
        )}
        <ShortcutButton keys="S" run={skip} size="sm" px="md">
          {t(`summary.${role}.without`)}
        </ShortcutButton>
        <ShortcutButton keys="Enter" run={confirm} isPrimary px="md">
          {t(isLast ? `summary.${role}.with` : "summary.goOn")}
        </ShortcutButton>
      </Group>
    </Dialog>
  );
}
