import { Fragment, useEffect, useRef } from "react";

import { characters, slice } from "../ui/offsets";
import { percent } from "../ui/percent";
import { holds, same } from "./edits";
import { useLocale } from "./strings";
import type { Offsets } from "./types";
import type { Heads } from "./useHeads";

const SOURCES_SHOWN = 3;
const FIRST_CANDIDATE_ROW = 4;

/** The current unit as the model saw it: one column a character, one row a candidate. */
export function WhyPanel({ heads }: { heads: Heads }) {
  const { t } = useLocale();
  const { row, unit, choices, place } = heads;
  const panel = useRef<HTMLElement>(null);
  const all = characters(row.text);
  const { start, end } = unit ?? { start: 0, end: all.length };
  const offsets = [...all.keys()].slice(start, end);
  const columns = ([from, to]: Offsets) => `${from - start + 2} / ${to - start + 2}`;
  useEffect(() => {
    panel.current?.querySelector(".span")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [place.sentence, place.unit]);

  const bars = (edge: "starts" | "ends") => (
    <>
      <b>{t(`why.${edge}`)}</b>
      {offsets.map((at) => {
        const probability = row.boundaries?.[edge][at] ?? 0;
        return (
          <span key={at} className={`bar ${edge}`} title={`${all[at]} ${percent(probability)}`}>
            <i style={{ height: `${100 * probability}%` }} />
            {probability >= 0.05 && <small>{Math.round(100 * probability)}</small>}
          </span>
        );
      })}
    </>
  );
  return (
    <section className="why" aria-label={t("why.title")} tabIndex={0} ref={panel}>
      <div
        style={{ gridTemplateColumns: `auto repeat(${offsets.length}, 24px) minmax(260px, 1fr)` }}
      >
        {bars("starts")}
        <b />
        {offsets.map((at) => (
          <span
            key={at}
            className="character"
            lang="zh"
            data-head={(unit?.head && unit.head[0] <= at && at < unit.head[1]) || undefined}
          >
            {all[at]}
          </span>
        ))}
        {bars("ends")}
        {choices.map(({ span, confidence, pattern, moved_from }, at) => {
          const gridRow = FIRST_CANDIDATE_ROW + at;
          const distance = (other: Offsets) =>
            Math.abs(other[0] - span[0]) + Math.abs(other[1] - span[1]);
          const sources = moved_from
            .filter((source) => holds({ start, end }, source))
            .sort((a, b) => distance(a) - distance(b))
            .slice(0, SOURCES_SHOWN);
          const reach = Math.max(span[1], ...sources.map((source) => source[1]));
          return (
            <Fragment key={span.join()}>
              <b style={{ gridRow }}>{t("why.candidate", { number: at + 1 })}</b>
              {sources.map((source) => (
                <span
                  key={source.join()}
                  className="source"
                  style={{ gridRow, gridColumn: columns(source) }}
                />
              ))}
              <span
                className="span"
                data-chosen={same(span, unit?.head ?? null) || undefined}
                style={{ gridRow, gridColumn: columns(span) }}
              />
              <span
                className="verdict"
                style={{ gridRow, gridColumn: `${reach - start + 2} / -1` }}
              >
                {percent(confidence)} · {t(`patterns.${pattern}`)}
                {sources.length > 0 &&
                  ` · ${t("why.moved", {
                    from: sources.map(([from, to]) => slice(row.text, from, to)).join(" / "),
                    to: slice(row.text, span[0], span[1]),
                  })}`}
              </span>
            </Fragment>
          );
        })}
      </div>
    </section>
  );
}
