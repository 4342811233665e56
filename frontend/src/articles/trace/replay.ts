import { type Branch, cover, find, pieces, same, spanOf } from "../tree/spans";
import type { Span, Step } from "../types";

export type ShortcutButton = Step["action"];
export const ACTIONS: ShortcutButton[] = ["split", "combine"];

export interface Move {
  action: ShortcutButton;
  /** Which of the step's gaps, counted from 0. */
  at: number;
  confidence: number;
  /** The children of the node that it makes. */
  children: Span[];
}

export interface Built extends Branch {
  /** The step that made it, counted from 1. Absent for a last pair, which needs no choice. */
  step?: number;
  /** Its units are known, but not yet how they join. */
  isOpen?: boolean;
}

export function move(step: Step, action: ShortcutButton, at: number): Move {
  const { units } = step;
  const children =
    action === "split"
      ? [cover(units.slice(0, at + 1)), cover(units.slice(at + 1))]
      : units.slice(at, at + 2);
  return { action, at, confidence: step[action][at], children };
}

export function taken(step: Step): Move {
  const at = step.units.findIndex(([, last]) => last === step.boundary);
  return move(step, step.action, at);
}

const best = (step: Step, action: ShortcutButton) =>
  move(step, action, step[action].indexOf(Math.max(...step[action])));

/** The selector's own choice if it was overruled, and otherwise the other module's best. */
export function rejected(step: Step): Move {
  const own = best(step, step.action);
  const other = best(step, step.action === "split" ? "combine" : "split");
  return own.confidence > Math.max(taken(step).confidence, other.confidence) ? own : other;
}

/** The moves up to `position`, and there the chosen one. */
export const routeTo = (trace: Step[], position: number, { action, children }: Move) => [
  ...trace.slice(0, position).map(({ action, boundary }) => ({ action, boundary })),
  { action, boundary: children[0][1] },
];

/** The position of the step that made a node. A last pair is made by the step that left it. */
export function stepOf(trace: Step[], span: Span): number | undefined {
  const making = trace.findIndex((step) => same(spanOf(taken(step)), span));
  const leaving = trace.findLastIndex((step) =>
    (step.action === "split" ? taken(step).children : [cover(step.units)]).some((rest) =>
      same(rest, span),
    ),
  );
  return span[0] < span[1] ? [making, leaving].find((at) => at >= 0) : undefined;
}

export function verdict(step: Step, action: ShortcutButton, at: number) {
  const is = (other: Move) => other.action === action && other.at === at;
  return is(taken(step)) ? "taken" : is(rejected(step)) ? "rejected" : undefined;
}

/** The binary tree that these first steps have built over `size` paragraphs. */
export function treeAfter(steps: Step[], size: number): Built[] {
  const made = steps.map((step, at) => ({ children: taken(step).children, step: at + 1 }));
  const remaining = [[1, size], ...made.flatMap(({ children }) => children)]
    .filter((span) => span[0] < span[1] && !find(made, span))
    .map((span) => pieces(made, span));
  return [...made, ...remaining.map((children) => ({ children, isOpen: children.length > 2 }))];
}
