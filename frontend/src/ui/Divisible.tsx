import "./passages.css";

import { IconScissors } from "@tabler/icons-react";
import { Fragment, type MouseEvent, useState } from "react";

import { characters, offsetIn, slice } from "./offsets";
import { useLocale } from "./passageStrings";

const AFTER_SENTENCE = /(?<=[。！？；!?][”’」』）)]*|\s)(?![。！？；!?”’」』）)\s])/u;

interface Props {
  text: string;
  disabled: boolean;
  onSplit: (offset: number) => void;
}

function likelyCuts(text: string): number[] {
  let reached = 0;
  return text.split(AFTER_SENTENCE).map((piece) => (reached += characters(piece).length));
}

/** A text with scissors after each sentence, and wherever it was last clicked. */
export function Divisible({ text, disabled, onSplit }: Props) {
  const { t } = useLocale();
  const [caret, setCaret] = useState(0);
  const { length } = characters(text);
  const starts = [...new Set([0, caret, ...likelyCuts(text)])]
    .filter((start) => start < length)
    .sort((a, b) => a - b);
  function placeCaret({ currentTarget, target }: MouseEvent) {
    const selection = getSelection();
    if (target === currentTarget && selection?.anchorNode && selection.isCollapsed) {
      setCaret(offsetIn(currentTarget, selection.anchorNode, selection.anchorOffset));
    }
  }
  return (
    <p className="user-text with-scissors" lang="zh" onClick={placeCaret}>
      {starts.map((start, at) => (
        <Fragment key={start}>
          {at > 0 && (
            <button
              disabled={disabled}
              data-placed={start === caret || undefined}
              aria-label={t("splitBefore", { words: slice(text, start, start + 6) })}
              title={t("split")}
              // A double click in the text puts the scissors under its own second half.
              onClick={({ detail }) => detail < 2 && onSplit(start)}
            >
              <IconScissors size={14} />
            </button>
          )}
          {slice(text, start, starts.at(at + 1))}
        </Fragment>
      ))}
    </p>
  );
}
