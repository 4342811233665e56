import type { Labels, Work } from "../api/types";
import { useLocale } from "./strings";
import type { HeadLabels, Judgment } from "./types";
import { Units } from "./Units";
import { usePatterns } from "./usePatterns";

export function ReadOnlyHeads({ work, labels }: { work: Work; labels: Labels }) {
  const { t } = useLocale();
  const patterns = usePatterns(work.project);
  const { sentences } = labels as HeadLabels;
  return (
    <div className="sheet-scroller" tabIndex={0} role="region" aria-label={t("heads.text")}>
      <div className="facts user-text" lang="zh">
        {(work.content as Judgment).sentences.map(({ text }, at) => (
          <div key={at}>
            <Units text={text} units={sentences[at].units} patterns={patterns} />
          </div>
        ))}
      </div>
    </div>
  );
}
