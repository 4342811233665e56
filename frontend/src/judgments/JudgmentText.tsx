import { useWindowEvent } from "@mantine/hooks";
import { Fragment, useEffect, useMemo, useRef } from "react";

import { characters, offsetIn } from "../ui/offsets";
import { isDoubtful, type Row } from "./rows";
import { useLocale } from "./strings";
import type { Judgment } from "./types";
import { Units } from "./Units";
import type { Heads } from "./useHeads";

/** What the judgment holds before each sentence, and after the last. */
function gapsOf({ text, offset, sentences }: Judgment): string[] {
  if (!text) return [...sentences.map((_, at) => (at ? "\n" : "")), ""];
  const all = characters(text);
  const starts = sentences.map(({ start }) => (start ?? 0) - offset);
  const ends = sentences.map((sentence, at) => starts[at] + characters(sentence.text).length);
  return [0, ...ends].map((from, at) => all.slice(from, starts[at]).join(""));
}

/** The selected span, without spaces at its edges, if it lies in one sentence. */
function selectedSpan(sheet: Element) {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const touched = [...sheet.querySelectorAll(".sentence")].flatMap((element, sentence) => {
    if (!range.intersectsNode(element)) return [];
    const text = characters(element.textContent);
    let start = offsetIn(element, range.startContainer, range.startOffset);
    let end = offsetIn(element, range.endContainer, range.endOffset);
    while (start < end && !text[start].trim()) start++;
    while (start < end && !text[end - 1].trim()) end--;
    return start < end ? [{ sentence, span: [start, end] }] : [];
  });
  // Whoever selects across a comma wants to copy the text.
  return touched.length === 1 && !/[，。；]./.test(range.toString()) ? touched[0] : undefined;
}

export function JudgmentText(props: { judgment: Judgment; heads: Heads; isWhole: boolean }) {
  const { judgment, heads, isWhole } = props;
  const { rows, place } = heads;
  const { t } = useLocale();
  const sheet = useRef<HTMLDivElement>(null);
  const isDragging = useRef(false);
  const gaps = useMemo(() => gapsOf(judgment), [judgment]);

  // On the window, since a drag may end outside the text.
  useWindowEvent("mouseup", (event) => {
    const selected = isDragging.current && sheet.current && selectedSpan(sheet.current);
    isDragging.current = false;
    const isExtra = event.ctrlKey || event.metaKey;
    if (selected && heads.mark(selected.sentence, selected.span, { isExtra })) {
      getSelection()?.removeAllRanges();
    }
  });
  useEffect(() => {
    const current = sheet.current?.querySelector(".unit[aria-current]");
    if (!isDragging.current) current?.scrollIntoView({ block: "nearest" });
  }, [place.sentence, place.unit, isWhole]);

  function gap(at: number) {
    const text = gaps[at];
    if (isWhole || !text.trim()) return <span className="between">{text}</span>;
    return at > 0 && at < rows.length && <span className="left-out">· · ·</span>;
  }
  return (
    <div className="sheet-scroller" tabIndex={0} role="region" aria-label={t("heads.text")}>
      <div
        className="facts user-text"
        lang="zh"
        ref={sheet}
        onMouseDown={(event) => (isDragging.current = event.button === 0)}
      >
        {rows.map((row, sentence) => (
          <Fragment key={sentence}>
            {gap(sentence)}
            <SentenceText
              row={row}
              current={sentence === place.sentence ? place.unit : undefined}
              onPick={(unit) => heads.go({ sentence, unit })}
            />
          </Fragment>
        ))}
        {gap(rows.length)}
      </div>
    </div>
  );
}

function SentenceText(props: { row: Row; current?: number; onPick: (unit: number) => void }) {
  const { row, current, onPick } = props;
  return (
    <span
      className="sentence"
      data-current={current !== undefined || undefined}
      data-accepted={row.accepted || undefined}
    >
      <Units
        text={row.text}
        units={row.units}
        unitProps={(at) => ({
          "aria-current": at === current || undefined,
          onMouseDown: () => onPick(at),
        })}
        isDoubtful={(unit) => isDoubtful(row, unit)}
      />
    </span>
  );
}
