import {
  Fragment,
  type MouseEvent,
  type RefObject,
  useEffect,
  useEffectEvent,
  useMemo,
} from "react";

import { characters } from "../ui/offsets";
import type { Place, Row } from "./rows";
import { useLocale } from "./strings";
import type { Judgment } from "./types";
import { Units } from "./Units";
import type { Heads } from "./useHeads";
import type { Selecting } from "./useSelecting";

/** What the judgment holds before each sentence, and after the last. */
function gapsOf({ text, offset, sentences }: Judgment): string[] {
  if (!text) return [...sentences.map((_, at) => (at ? "\n" : "")), ""];
  const all = characters(text);
  const starts = sentences.map(({ start }) => (start ?? 0) - offset);
  const ends = sentences.map((sentence, at) => starts[at] + characters(sentence.text).length);
  return [0, ...ends].map((from, at) => all.slice(from, starts[at]).join(""));
}

interface Props {
  judgment: Judgment;
  heads: Heads;
  sheet: RefObject<HTMLDivElement | null>;
  selecting: Selecting;
  isWhole: boolean;
}

export function JudgmentText({ judgment, heads, sheet, selecting, isWhole }: Props) {
  const { rows, place, doubts } = heads;
  const { t } = useLocale();
  const gaps = useMemo(() => gapsOf(judgment), [judgment]);

  const reveal = useEffectEvent((block: ScrollLogicalPosition) => {
    if (selecting.isPressed() || selecting.offered) return;
    for (const current of [".sentence[data-current]", ".unit[aria-current]"])
      sheet.current?.querySelector(current)?.scrollIntoView({ block });
  });
  useEffect(() => reveal("center"), [isWhole]);
  useEffect(() => reveal("nearest"), [place.sentence, place.unit]);

  // Not on the press: what stands under the text would change its height, and move it.
  const pick = (to: Place) => (event: MouseEvent) => {
    if (event.button !== 0 || event.isDefaultPrevented() || !selecting.isClick(event)) return;
    event.preventDefault(); // the unit around an argument is not picked too
    heads.go(to);
  };
  function draw({ text, units, ...row }: Row, sentence: number) {
    const isCurrent = sentence === place.sentence;
    return (
      <span
        className="sentence"
        data-current={isCurrent || undefined}
        data-accepted={row.accepted || undefined}
      >
        <Units
          {...{ text, units }}
          names={heads.names}
          unitProps={(unit) => ({
            "aria-current": (isCurrent && unit === place.unit) || undefined,
            onMouseUp: pick({ sentence, unit }),
          })}
          isDoubtful={(unit) => doubts.isHead(rows[sentence], unit)}
          shown={isCurrent ? heads.unit?.arguments : undefined}
          argumentProps={(one) => ({
            "data-doubtful": doubts.isArgument(one) || undefined,
            "data-selected": one === heads.argument || undefined,
            onMouseUp: pick({ ...place, argument: one.span }),
          })}
        />
      </span>
    );
  }
  function gap(at: number) {
    const text = gaps[at];
    if (isWhole || !text.trim()) return <span className="between">{text}</span>;
    return at > 0 && at < rows.length && <span className="left-out">· · ·</span>;
  }
  return (
    <div className="sheet-scroller" tabIndex={0} role="region" aria-label={t("heads.text")}>
      <div className="facts user-text" lang="zh" ref={sheet} onMouseDown={selecting.onMouseDown}>
        {rows.map((row, sentence) => (
          <Fragment key={sentence}>
            {gap(sentence)}
            {draw(row, sentence)}
          </Fragment>
        ))}
        {gap(rows.length)}
      </div>
    </div>
  );
}
