import { Fragment, useEffect, useMemo, useRef } from "react";

import { characters } from "../ui/offsets";
import { DragNote } from "./DragNote";
import { isDoubtful, type Row } from "./rows";
import { useLocale } from "./strings";
import type { Judgment } from "./types";
import { Units } from "./Units";
import { useDragging } from "./useDragging";
import type { Heads } from "./useHeads";
import type { Patterns } from "./usePatterns";

/** What the judgment holds before each sentence, and after the last. */
function gapsOf({ text, offset, sentences }: Judgment): string[] {
  if (!text) return [...sentences.map((_, at) => (at ? "\n" : "")), ""];
  const all = characters(text);
  const starts = sentences.map(({ start }) => (start ?? 0) - offset);
  const ends = sentences.map((sentence, at) => starts[at] + characters(sentence.text).length);
  return [0, ...ends].map((from, at) => all.slice(from, starts[at]).join(""));
}

export function JudgmentText(props: { judgment: Judgment; heads: Heads; isWhole: boolean }) {
  const { judgment, heads, isWhole } = props;
  const { rows, place } = heads;
  const { t } = useLocale();
  const sheet = useRef<HTMLDivElement>(null);
  const { press, onMouseDown, ...dragging } = useDragging(sheet, heads);
  const gaps = useMemo(() => gapsOf(judgment), [judgment]);

  useEffect(() => {
    const current = sheet.current?.querySelector(".unit[aria-current]");
    if (!press.current) current?.scrollIntoView({ block: "nearest" });
  }, [place.sentence, place.unit, isWhole, press]);

  function gap(at: number) {
    const text = gaps[at];
    if (isWhole || !text.trim()) return <span className="between">{text}</span>;
    return at > 0 && at < rows.length && <span className="left-out">· · ·</span>;
  }
  return (
    <>
      <div className="sheet-scroller" tabIndex={0} role="region" aria-label={t("heads.text")}>
        <div className="facts user-text" lang="zh" ref={sheet} onMouseDown={onMouseDown}>
          {rows.map((row, sentence) => (
            <Fragment key={sentence}>
              {gap(sentence)}
              <SentenceText
                row={row}
                patterns={heads.patterns}
                current={sentence === place.sentence ? place.unit : undefined}
                onPick={(unit) => heads.go({ sentence, unit })}
              />
            </Fragment>
          ))}
          {gap(rows.length)}
        </div>
      </div>
      <DragNote {...dragging} />
    </>
  );
}

function SentenceText(props: {
  row: Row;
  patterns: Patterns;
  current?: number;
  onPick: (unit: number) => void;
}) {
  const { row, patterns, current, onPick } = props;
  return (
    <span
      className="sentence"
      data-current={current !== undefined || undefined}
      data-accepted={row.accepted || undefined}
    >
      <Units
        text={row.text}
        units={row.units}
        patterns={patterns}
        unitProps={(at) => ({
          "aria-current": at === current || undefined,
          // Not on the press: the Why panel would change its height, and move the text under it.
          onMouseUp: ({ button }) => button === 0 && onPick(at),
        })}
        isDoubtful={(unit) => isDoubtful(row, unit)}
      />
    </span>
  );
}
