// Where two versions of one person's labels differ, so that undo can show what it did.
import type { Span, TreeLabels } from "../types";
import { factOf, hasNode } from "./pins";
import { covering, edgesOf, sameSegments } from "./places";
import { same, spanOf, topDown } from "./spans";
import { type Field, fieldsOf, textIn } from "./summary";

/** Where the text was cut or merged, or else the span that a pin names, or the topmost changed. */
export function changedSpan(before: TreeLabels, after: TreeLabels): Span | undefined {
  if (before.segments && after.segments && !sameSegments(before.segments, after.segments)) {
    const [old, now] = [edgesOf(before.segments), edgesOf(after.segments)];
    const at = now.findIndex((edge, gap) => edge !== old[gap]);
    const moved = Math.min(old[at], now[at]);
    return covering(after.segments, [moved - 1, moved + 1]);
  }
  const onlyIn = (one: TreeLabels, other: TreeLabels) => {
    const known = new Set(other.pins?.map(factOf));
    return {
      // A gesture's pins come last, so those that it displaced stand earlier.
      pin: one.pins?.findLastIndex((pin) => !known.has(factOf(pin))) ?? -1,
      nodes: one.nodes.filter((node) => !hasNode(other.nodes, node)),
    };
  };
  const [lost, gained] = [onlyIn(before, after), onlyIn(after, before)];
  const pin = lost.pin >= gained.pin ? before.pins?.[lost.pin] : after.pins?.[gained.pin];
  const node = topDown([...gained.nodes, ...lost.nodes]).at(0);
  const [old, now] = [before, after].map(({ functions = [] }) => functions);
  const isIn = (some: typeof old, one: (typeof old)[number]) =>
    some.some((other) => same(other.span, one.span) && other.function === one.function);
  const overruled = [...now, ...old].find((one) => isIn(old, one) !== isIn(now, one));
  return pin?.span ?? (node ? spanOf(node) : overruled?.span);
}

/** The paragraph whose topic sentence changed, counted from 1, or 0 for the lead or abstract. */
export function changedText(before: TreeLabels, after: TreeLabels): number | undefined {
  const confirmed = ({ confirmed }: TreeLabels, field: Field) =>
    confirmed ? textIn(confirmed, field) : null;
  const field = fieldsOf(after).find(
    (one) =>
      textIn(before, one) !== textIn(after, one) ||
      confirmed(before, one) !== confirmed(after, one),
  );
  return typeof field === "string" ? 0 : field;
}
