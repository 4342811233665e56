import { Fragment, useEffect, useRef } from "react";

import { characters, slice } from "../ui/offsets";
import { percent } from "../ui/percent";
import { holds, same } from "./edits";
import { type Reason, reasons } from "./reasons";
import { useLocale } from "./strings";
import type { Offsets } from "./types";
import type { Heads } from "./useHeads";

const LIKELY_EDGE = 0.05;

/** The current unit as the model saw it: one column a character, one row a candidate. */
export function WhyPanel({ heads }: { heads: Heads }) {
  const { t } = useLocale();
  const { row, unit, place } = heads;
  const panel = useRef<HTMLElement>(null);
  const bounds = unit ?? { start: 0, end: characters(row.text).length };
  const found = reasons(row, bounds);
  useEffect(() => {
    panel.current?.querySelector(".span")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [place.sentence, place.unit]);

  function withoutReasons() {
    if (row.boundaries) return t(row.predicted?.length ? "why.noCandidate" : "why.noHead");
    const { confidence } = row.predicted?.find(({ head }) => head && holds(bounds, head)) ?? {};
    if (confidence === undefined) return t("why.imported");
    return t("why.importedSure", { confidence: percent(confidence) });
  }
  return (
    <section className="why" aria-label={t("why.title")} tabIndex={0} ref={panel}>
      {found.length > 0 && <Ratings {...{ heads, bounds, found }} />}
      {(!found.length || !row.predicted?.length) && <p>{withoutReasons()}</p>}
    </section>
  );
}

function Ratings(props: { heads: Heads; bounds: { start: number; end: number }; found: Reason[] }) {
  const { t } = useLocale();
  const { heads, bounds, found } = props;
  const { row, names } = heads;
  const all = characters(row.text);
  const offsets = [...all.keys()].slice(bounds.start, bounds.end);
  const column = (offset: number) => offset - bounds.start + 2;
  const words = ([from, to]: Offsets) => slice(row.text, from, to);
  const isInHead = (at: number) =>
    found.some(({ span, isChosen }) => isChosen && span[0] <= at && at < span[1]);

  function bars(edge: "starts" | "ends") {
    const rated = row.boundaries?.[edge] ?? [];
    const likely = offsets.filter((at) => rated[at] >= LIKELY_EDGE);
    if (!likely.length) return null;
    return (
      <>
        <b>{t(`why.${edge}`)}</b>
        {likely.map((at) => (
          <span key={at} className={`bar ${edge}`} style={{ gridColumn: column(at) }}>
            <i style={{ height: percent(rated[at]) }} />
            <small>{Math.round(100 * rated[at])}</small>
          </span>
        ))}
      </>
    );
  }
  return (
    <div style={{ gridTemplateColumns: `auto repeat(${offsets.length}, 24px) minmax(240px, 1fr)` }}>
      {bars("starts")}
      <b />
      {offsets.map((at) => (
        <span key={at} className="character" lang="zh" data-head={isInHead(at) || undefined}>
          {all[at]}
        </span>
      ))}
      {bars("ends")}
      {found.map(({ span, confidence, pattern, isChosen, movedFrom }) => {
        const number = heads.choices.findIndex((choice) => same(choice.span, span)) + 1;
        return (
          <Fragment key={span.join()}>
            <b>{isChosen ? t("why.chosen") : t("why.candidate", { number })}</b>
            <span
              className="span"
              data-chosen={isChosen || undefined}
              style={{ gridColumn: span.map(column).join(" / ") }}
            />
            <span className="verdict" style={{ gridColumn: `${column(span[1])} / -1` }}>
              {percent(confidence)} · {names.nameOf(pattern)}
              {movedFrom && ` · ${t("why.moved", { from: words(movedFrom), to: words(span) })}`}
            </span>
          </Fragment>
        );
      })}
    </div>
  );
}
