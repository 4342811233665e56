import { Fragment, useMemo } from "react";

import type { Editing } from "../features/editor/useEditing";
import type { Difference, Review } from "../features/review/useReview";
import { characters, slice } from "../ui/offsets";
import { differs, disputed, hasSide, type Stretch, stretches, take } from "./differences";
import { sameUnits, spelled } from "./edits";
import { EventTable } from "./EventTable";
import { spotOf } from "./spots";
import { useLocale } from "./strings";
import type { JudgmentWork, Unit } from "./types";
import { Units } from "./Units";
import { useNames } from "./useNames";

function useStretches({ content, answers }: JudgmentWork) {
  return useMemo(
    () =>
      (answers.length ? content.sentences : []).map(({ text }, sentence) => {
        const given = answers.map(({ labels }) => labels.sentences[sentence].units);
        return stretches(given, characters(text).length).map((stretch) => ({
          ...stretch,
          key: `${sentence}.${stretch.range[0]}`,
          sentence,
          text,
          given,
        }));
      }),
    [content, answers],
  );
}

/** In words: the arguments of a head on which the answers differ. */
function useDisputed(project: number) {
  const { t } = useLocale();
  const { nameOf } = useNames(project);
  return (stretch: Stretch & { text: string }, unit: Unit) =>
    disputed(stretch, unit).map(
      ({ role, span }) => nameOf(role) + t("heads.colon") + slice(stretch.text, span[0], span[1]),
    );
}

export function useHeadDifferences(work: JudgmentWork, { labels, edit }: Editing<JudgmentWork>) {
  const { t } = useLocale();
  const { nameOf } = useNames(work.project);
  const argumentsOf = useDisputed(work.project);
  const found = useStretches(work).flat().filter(differs);
  return found.map((stretch): Difference => {
    const { key, sentence, text, given } = stretch;
    const { units } = labels.sentences[sentence];
    const sides = stretch.sides.map((side, at) => {
      const heads = side.map((unit) => {
        const { head, pattern, event } = unit;
        const words = head && slice(text, head[0], head[1]);
        const labelled = [pattern, event].flatMap((name) => (name ? nameOf(name) : []));
        const named = labelled.length ? `${words} (${labelled.join(t("review.comma"))})` : words;
        return [named, ...argumentsOf(stretch, unit)].join(" · ");
      });
      const taken = () => ({ units: take(units, stretch, given[at]), accepted: true });
      return {
        content: heads.join(" | ") || t("heads.noHead"),
        value: spelled(side),
        holds: hasSide(units, stretch, side),
        take: () => edit({ sentences: labels.sentences.with(sentence, taken()) }),
      };
    });
    const spot = spotOf(work.content, sentence, stretch.sides.at(0)?.at(0));
    return { key, title: t("review.sentence", { number: sentence + 1 }), sides, spot };
  });
}

const reveal = (element: HTMLElement | null) => {
  element?.scrollIntoView({ block: "nearest" });
};

/** The text once where the answers agree, and once for each reading where they do not. */
export function HeadComparison({ work, review }: { work: JudgmentWork; review: Review }) {
  const { t } = useLocale();
  const names = useNames(work.project);
  const sentences = useStretches(work);

  const argumentsOf = useDisputed(work.project);

  function draw(stretch: (typeof sentences)[number][number]) {
    const { key, text, sides } = stretch;
    const at = review.differences.findIndex((difference) => difference.key === key);
    if (at < 0) return <Units key={key} text={text} units={sides[0]} names={names} />;
    const isCurrent = at === review.at;
    return (
      <div
        key={key}
        className="rivals"
        aria-current={isCurrent || undefined}
        ref={isCurrent ? reveal : undefined}
        onClick={() => review.go(at)}
      >
        {sides.map((units, side) => {
          const alike = [...sides.keys()].filter((other) => sameUnits(sides[other], units));
          if (alike[0] !== side) return null;
          const people = alike.map((other) => work.answers[other].username);
          const tone = review.toneOf(review.differences[at], side);
          return (
            <Fragment key={side}>
              <small data-tone={tone}>{people.join(t("review.comma"))}</small>
              <div data-tone={tone}>
                <Units {...{ text, units, names }} />
                <p>{units.flatMap((unit) => argumentsOf(stretch, unit)).join(" · ")}</p>
              </div>
            </Fragment>
          );
        })}
      </div>
    );
  }
  return (
    <div className="sheet-scroller" tabIndex={0} role="region" aria-label={t("heads.text")}>
      <div className="facts contested user-text" lang="zh">
        {sentences.map((parts, at) => {
          const units = parts.filter((one) => !differs(one)).flatMap(({ sides }) => sides[0]);
          return (
            <div key={at}>
              {parts.map(draw)}
              {units.some((unit) => unit.arguments?.length) && (
                <EventTable sentences={[{ at, text: parts[0].text, units }]} names={names} />
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
