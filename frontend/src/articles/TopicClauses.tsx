import type { KeyboardEvent, MouseEvent } from "react";

import { clausesOf } from "./tree/sentences";
import { pickedIn, toggled } from "./tree/topics";
import type { SummaryTexts } from "./useSummary";

interface Props {
  number: number;
  text: string;
  summary: SummaryTexts;
  isPickable: boolean;
}

/** A paragraph, with the clauses of its topic sentence underlined. A click adds or drops one. */
export function TopicClauses({ number, text, summary, isPickable }: Props) {
  const clauses = clausesOf(text);
  const topic = summary.textOf(number);
  const { picked } = pickedIn(clauses, topic);
  function picking(at: number) {
    const toggle = () => summary.pick(number, toggled(clauses, topic, at));
    return {
      role: "checkbox",
      "aria-checked": picked.includes(at),
      tabIndex: 0,
      // Not the second half of the double click that selected the paragraph, nor a drag to copy.
      onClick: ({ detail, shiftKey }: MouseEvent) =>
        detail < 2 && !shiftKey && getSelection()?.isCollapsed && toggle(),
      onKeyDown(event: KeyboardEvent) {
        if (event.key !== " ") return;
        event.preventDefault();
        toggle();
      },
    };
  }
  const standing = summary.isUnconfirmed(number) ? "suggested" : "settled";
  return clauses.map((clause, at) => (
    <span
      key={at}
      className="clause"
      data-topic={picked.includes(at) ? standing : undefined}
      {...(isPickable && picking(at))}
    >
      {clause}
    </span>
  ));
}
