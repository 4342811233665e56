import type { Span, Step } from "../../api/types";
import { type Branch, cover, find, pieces } from "../tree/spans";

export type Action = Step["action"];
export const ACTIONS: Action[] = ["split", "combine"];

export interface Move {
  action: Action;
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

function move(step: Step, action: Action, at: number): Move {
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

/** What the other module would have done. */
export function rejected(step: Step): Move {
  const action = step.action === "split" ? "combine" : "split";
  return move(step, action, step[action].indexOf(Math.max(...step[action])));
}

export function verdict(step: Step, action: Action, at: number) {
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
