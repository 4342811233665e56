import type { Field } from "./tree/summary";
import type { SummaryTexts } from "./useSummary";

interface Props {
  id: string;
  field: Field;
  summary: SummaryTexts;
  onFocus?: () => void;
}

/** It grows with its text by CSS alone, since measuring 1,000 of them would stall the page. */
export function SummaryField({ field, summary, ...textarea }: Props) {
  const text = summary.textOf(field);
  return (
    <div className="summary-field" lang="zh" data-text={text} data-own={summary.isOwn(field)}>
      <textarea
        rows={1}
        value={text}
        onChange={(event) => summary.write(field, event.target.value)}
        {...textarea}
      />
    </div>
  );
}
