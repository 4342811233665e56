// A long tree is parsed in rounds: each sentence, then each paragraph, then the paragraphs. A round
// is a whole split-or-combine run over finished units. A tree of paragraphs has just one.
import type { Leaf } from "../tree/leaves";
import { type Branch, cover, holds, spanOf, topDown } from "../tree/spans";
import type { Span, Step } from "../types";
import { stepOf, taken } from "./replay";

export interface Round {
  /** The position of its first step in the trace. */
  start: number;
  /** Those that it begins with. */
  units: Span[];
}

/** Per step, its round. A later round lies beside an earlier one or around it, never inside. */
export function roundsOf(trace: Step[]): Round[] {
  let round: Round | undefined;
  return trace.map(({ units }, start) => {
    if (!round || !holds(cover(round.units), cover(units))) round = { start, units };
    return round;
  });
}

/** The positions of the steps that build nodes inside a subtree, or else of all. */
export const stepsWithin = (trace: Step[], subtree?: Span): number[] =>
  trace.flatMap((step, at) => (!subtree || holds(subtree, spanOf(taken(step))) ? at : []));

/** The span of the smallest node that holds this one. */
export function around(nodes: Branch[], span: Span): Span | undefined {
  const node = topDown(nodes.filter((each) => holds(spanOf(each), span))).at(-1);
  return node && spanOf(node);
}

/** The step that made a node or, where none did, the narrowest node around it that has one. */
export const stepNear = (trace: Step[], nodes: Branch[], span: Span): number | undefined =>
  topDown(nodes.filter((each) => holds(spanOf(each), span)))
    .map((node) => stepOf(trace, spanOf(node)))
    .findLast((step) => step !== undefined);

/** What a round joins. */
export function matterOf({ units }: Round, leaves: Leaf[]) {
  const eachIsOne = (ends: "endsSentence" | "endsParagraph") =>
    (leaves[units[0][0] - 2]?.[ends] ?? true) &&
    units.every(
      ([first, last]) =>
        leaves.slice(first - 1, last).findIndex((leaf) => leaf[ends]) === last - first,
    );
  if (units.every(([first, last]) => first === last)) return "leaves";
  if (eachIsOne("endsParagraph")) return "paragraphs";
  return eachIsOne("endsSentence") ? "sentences" : "parts";
}
