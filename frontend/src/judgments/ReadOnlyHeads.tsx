import type { LabelsViewProps } from "../ui/kind";
import { EventTable } from "./EventTable";
import { unitAt } from "./spots";
import { useLocale } from "./strings";
import type { HeadLabels, Judgment } from "./types";
import { Units } from "./Units";
import { useNames } from "./useNames";

const reveal = (unit: HTMLElement | null) => void unit?.scrollIntoView({ block: "center" });

export function ReadOnlyHeads({ work, labels, at: place }: LabelsViewProps) {
  const { t } = useLocale();
  const names = useNames(work.project);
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
              names={names}
              unitProps={(unit) =>
                marked?.sentence === at && marked.unit === unit
                  ? { "aria-current": true, ref: reveal }
                  : {}
              }
            />
            {sentences[at].units.some((unit) => unit.arguments?.length) && (
              <EventTable sentences={[{ at, text, units: sentences[at].units }]} names={names} />
            )}
          </div>
        ))}
      </div>
    </div>
  );
}
