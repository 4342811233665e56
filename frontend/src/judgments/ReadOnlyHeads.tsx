import type { LabelsViewProps } from "../ui/kind";
import { unitAt } from "./spots";
import { useLocale } from "./strings";
import type { HeadLabels, Judgment } from "./types";
import { Units } from "./Units";
import { usePatterns } from "./usePatterns";

const reveal = (unit: HTMLElement | null) => void unit?.scrollIntoView({ block: "center" });

export function ReadOnlyHeads({ work, labels, at: place }: LabelsViewProps) {
  const { t } = useLocale();
  const patterns = usePatterns(work.project);
  const { sentences } = labels as HeadLabels;
  const marked = place && unitAt(work.content as Judgment, { sentences }, place);
  return (
    <div className="sheet-scroller" tabIndex={0} role="region" aria-label={t("heads.text")}>
      <div className="facts user-text" lang="zh">
        {(work.content as Judgment).sentences.map(({ text }, at) => (
          <div key={at}>
            <Units
              text={text}
              units={sentences[at].units}
              patterns={patterns}
              unitProps={(unit) =>
                marked?.sentence === at && marked.unit === unit
                  ? { "aria-current": true, ref: reveal }
                  : {}
              }
            />
          </div>
        ))}
      </div>
    </div>
  );
}
