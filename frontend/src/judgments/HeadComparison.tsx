import { Fragment, useMemo } from "react";

import type { Editing } from "../features/editor/useEditing";
import type { Difference, Review } from "../features/review/useReview";
import { characters, slice } from "../ui/offsets";
import { differs, hasSide, stretches, take } from "./differences";
import { sameUnits, spelled } from "./edits";
import { spotOf } from "./spots";
import { useLocale } from "./strings";
import type { JudgmentWork } from "./types";
import { Units } from "./Units";
import { usePatterns } from "./usePatterns";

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

export function useHeadDifferences(work: JudgmentWork, { labels, edit }: Editing<JudgmentWork>) {
  const { t } = useLocale();
  const { nameOf } = usePatterns(work.project);
  const found = useStretches(work).flat().filter(differs);
  return found.map((stretch): Difference => {
    const { key, sentence, text, given } = stretch;
    const { units } = labels.sentences[sentence];
    const sides = stretch.sides.map((side, at) => {
      const heads = side.map(({ head, pattern }) => {
        const words = head && slice(text, head[0], head[1]);
        return pattern ? `${words} (${nameOf(pattern)})` : words;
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
  const patterns = usePatterns(work.project);
  const sentences = useStretches(work);

  function draw({ key, text, sides }: (typeof sentences)[number][number]) {
    const at = review.differences.findIndex((difference) => difference.key === key);
    if (at < 0) return <Units key={key} text={text} units={sides[0]} patterns={patterns} />;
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
          const names = alike.map((other) => work.answers[other].username);
          const tone = review.toneOf(review.differences[at], side);
          return (
            <Fragment key={side}>
              <small data-tone={tone}>{names.join(t("review.comma"))}</small>
              <div data-tone={tone}>
                <Units {...{ text, units, patterns }} />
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
        {sentences.map((parts, at) => (
          <div key={at}>{parts.map(draw)}</div>
        ))}
      </div>
    </div>
  );
}
