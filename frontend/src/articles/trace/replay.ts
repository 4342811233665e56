import { type Branch, cover, find, pieces, same, spanOf } from "../tree/spans";
import type { Pin, Span, Step } from "../types";

export type Action = Step["action"];
export const ACTIONS: Action[] = ["split", "combine"];

export interface Move {
  action: Action;
  /** Which of the step's gaps, counted from 0. */
  at: number;
  confidence: number;
  /** Set if a person's pins decide the figure, which then says nothing of what the model thinks. */
  fixed?: "required" | "barred";
  /** The children of the node that it makes. */
  children: Span[];
}

export interface Built extends Branch {
  /** The step of its round that made it, from 1. Absent for a last pair, which needs no choice. */
  step?: number;
  /** Its units are known, but not yet how they join. */
  isOpen?: boolean;
}

export function move(step: Step, action: Action, at: number): Move {
  const { units } = step;
  const children =
    action === "split"
      ? [cover(units.slice(0, at + 1)), cover(units.slice(at + 1))]
      : units.slice(at, at + 2);
  const fixed = (["required", "barred"] as const).find((by) =>
    step[by]?.[action].includes(units[at][1]),
  );
  return { action, at, confidence: step[action][at], fixed, children };
}

export function taken(step: Step): Move {
  const at = step.units.findIndex(([, last]) => last === step.boundary);
  return move(step, step.action, at);
}

const otherThan = (action: Action) => (action === "split" ? "combine" : "split");

/** Of three units, the other module's move that builds the same tree, if that is its best. */
export const twin = (step: Step): Move | undefined =>
  step.one_decision ? move(step, otherThan(step.action), 1 - taken(step).at) : undefined;

/** Whether the selector would have made another move, had a person not chosen this one. */
export const isOverruled = (step: Step) =>
  taken(step).confidence < Math.max(...step.split, ...step.combine);

/**
 * The move that lost: the selector's own if it was overruled, and otherwise the other module's
 * best. If that builds the same tree, it is the one other tree. Pinned moves never lose.
 */
export function rejected(step: Step): Move | undefined {
  const made = taken(step);
  if (made.fixed) return;
  const free = (action: Action) =>
    step[action].map((_, at) => move(step, action, at)).filter(({ fixed }) => !fixed);
  const sameAction = free(step.action).filter(({ at }) => at !== made.at);
  const rivals = step.one_decision
    ? sameAction
    : [
        ...free(otherThan(step.action)),
        ...sameAction.filter((one) => one.confidence > made.confidence),
      ];
  return rivals.toSorted((a, b) => b.confidence - a.confidence).at(0);
}

/** The moves of a round's earlier steps, and then the chosen one. */
export const routeTo = (earlier: Step[], { action, children }: Move) => [
  ...earlier.map(({ action, boundary }) => ({ action, boundary })),
  { action, boundary: children[0][1] },
];

/** The pins that a person made by choosing this step's move. Another choice there replaces them. */
export const pinsAt = (step: Step, pins: Pin[]) =>
  pins.filter(({ span, route }) => {
    const last = route?.at(-1);
    const isMove = last?.action === step.action && last.boundary === step.boundary;
    return isMove && same(span, spanOf(taken(step)));
  });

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

/** Tells of any move whether it was taken, builds the same tree, or lost. */
export function verdicts(step: Step) {
  const moves = { taken: taken(step), same: twin(step), rejected: rejected(step) };
  return (action: Action, at: number) =>
    (["taken", "same", "rejected"] as const).find(
      (name) => moves[name]?.action === action && moves[name].at === at,
    );
}

/** The binary tree that a round's first steps have built over its units. */
export function treeAfter(steps: Step[]): Built[] {
  const { units } = steps[0];
  const made = steps.map((step, at) => ({ children: taken(step).children, step: at + 1 }));
  const finished = [...made, ...units.map((unit) => ({ children: [unit] }))];
  const remaining = [cover(units), ...made.flatMap(({ children }) => children)]
    .filter((span) => !find(finished, span))
    .map((span) => pieces(finished, span));
  return [...made, ...remaining.map((children) => ({ children, isOpen: children.length > 2 }))];
}
