import { Button, Stack, Text } from "@mantine/core";
import { IconArrowsJoin2, IconScissors } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Fragment, type MouseEvent, useState } from "react";

import { api, byId, unwrap } from "../api/client";
import { reopen } from "../features/editor/openItem";
import { ErrorAlert } from "../ui/ErrorAlert";
import { characters, offsetIn, slice } from "../ui/offsets";
import { useLocale } from "./strings";
import type { ArticleWork } from "./types";

const AFTER_SENTENCE = /(?<=[。！？!?][”’」』）)]*|\s)(?![。！？!?”’」』）)\s])/u;

/** Where each piece starts, once they are run together. */
function startsOf(pieces: string[]): number[] {
  let reached = 0;
  return pieces.map((piece) => (reached += characters(piece).length) - characters(piece).length);
}

/** An admin's merging and splitting of paragraphs. */
export function ParagraphsView({ work }: { work: ArticleWork }) {
  const { t } = useLocale();
  const stored = work.content.paragraphs;
  const [paragraphs, setParagraphs] = useState(stored);
  const isChanged = paragraphs.join("\n") !== stored.join("\n");
  const save = useMutation({
    mutationFn: () => {
      const body = { edition: work.edition, starts: startsOf(paragraphs) };
      return unwrap(api.PUT("/api/items/{id}/paragraphs/", { ...byId(work.id), body }));
    },
    onSuccess: () => reopen(work.id),
  });

  function split(at: number, offset: number) {
    const halves = [slice(paragraphs[at], 0, offset), slice(paragraphs[at], offset)];
    if (halves.every((half) => half.trim())) setParagraphs(paragraphs.toSpliced(at, 1, ...halves));
  }
  const merge = (gap: number) =>
    setParagraphs(paragraphs.toSpliced(gap - 1, 2, paragraphs[gap - 1] + paragraphs[gap]));

  return (
    <div className="view">
      <div className="sheet-scroller">
        <div className="sheet" style={{ paddingLeft: 24 }}>
          {paragraphs.map((text, at) => (
            <Fragment key={at}>
              {at > 0 && (
                <div className="gap">
                  <button
                    aria-label={t("paragraphs.mergeAt", { gap: at })}
                    onClick={() => merge(at)}
                  >
                    <IconArrowsJoin2 size={13} /> {t("paragraphs.merge")}
                  </button>
                </div>
              )}
              <div className="paragraph">
                <span className="number">{at + 1}</span>
                <Divisible text={text} onSplit={(offset) => split(at, offset)} />
              </div>
            </Fragment>
          ))}
        </div>
      </div>
      <Stack component="aside" gap="sm">
        <Text size="sm">{t("paragraphs.how")}</Text>
        <Text size="sm" c="dimmed">
          {t("paragraphs.hint")}
        </Text>
        <Button disabled={!isChanged} loading={save.isPending} onClick={() => save.mutate()}>
          {t("paragraphs.save")}
        </Button>
        <Button variant="default" disabled={!isChanged} onClick={() => setParagraphs(stored)}>
          {t("paragraphs.reset")}
        </Button>
        <ErrorAlert error={save.error} />
      </Stack>
    </div>
  );
}

function Divisible({ text, onSplit }: { text: string; onSplit: (offset: number) => void }) {
  const { t } = useLocale();
  const sentences = text.split(AFTER_SENTENCE);
  const starts = startsOf(sentences);
  function splitAtCaret({ currentTarget, target }: MouseEvent) {
    const selection = getSelection();
    if (target === currentTarget && selection?.anchorNode && selection.isCollapsed) {
      onSplit(offsetIn(currentTarget, selection.anchorNode, selection.anchorOffset));
    }
  }
  return (
    <p className="user-text divisible" lang="zh" onClick={splitAtCaret}>
      {sentences.map((sentence, at) => (
        <Fragment key={at}>
          {at > 0 && (
            <button
              aria-label={t("paragraphs.splitBefore", { words: slice(sentence, 0, 6) })}
              onClick={() => onSplit(starts[at])}
            >
              <IconScissors size={14} />
            </button>
          )}
          {sentence}
        </Fragment>
      ))}
    </p>
  );
}
