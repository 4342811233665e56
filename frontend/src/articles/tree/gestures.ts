// Each gesture gives the tree as edited by hand and the pins that it states, or nothing where it
// does not apply. A whole tree stays whole.
import type { Scheme } from "../../api/types";
import type { Move, Node, Pin, Relation, Span } from "../types";
import * as edits from "./edits";
import { flatten, isList, LEFT, RIGHT } from "./lists";
import { type Draft, holdsIn } from "./pins";
import { cover, find, holds, parentOf, pieces, same, spanOf, topDown } from "./spans";

/** -1 is towards the top of the article. */
export type Way = -1 | 1;

export interface Gesture extends Draft {
  /** The list that a chain became because of it. */
  merged?: Span;
  /** The pins that it takes the place of, even if they still hold. */
  replaces?: Pin[];
}

export function group(scheme: Scheme, nodes: Node[], span: Span): Draft | undefined {
  if (span[0] < span[1]) return { nodes: edits.group(scheme, nodes, span), pins: [{ span }] };
}

/** Make a node of these two children. In the trace, `route` is the moves that end in this one. */
export function divide(scheme: Scheme, nodes: Node[], children: Span[], route?: Move[]): Draft {
  const span = cover(children);
  return {
    nodes: edits.splitAt(scheme, edits.group(scheme, nodes, span), span, children[0][1]),
    pins: [{ span, children, ...(route && { route }) }],
  };
}

export const splitAt = (scheme: Scheme, nodes: Node[], [first, last]: Span, gap: number): Draft =>
  divide(scheme, nodes, [
    [first, gap],
    [gap + 1, last],
  ]);

/** The subtrees that touch a subtree on one side and could take it in, widest first. */
export function neighbours(nodes: Node[], subtree: Span, way: Way, size: number): Span[] {
  const isSubtree = subtree[0] === subtree[1] || find(nodes, subtree);
  const next = way < 0 ? subtree[0] - 1 : subtree[1] + 1;
  if (!isSubtree || next < 1 || next > size) return [];
  const siblings = parentOf(nodes, subtree)?.children;
  return [...nodes.map(spanOf), [next, next]]
    .filter((span) => span[way < 0 ? 1 : 0] === next)
    .filter((span) => !(siblings?.length === 2 && siblings.some((each) => same(each, span))))
    .toSorted((a, b) => b[1] - b[0] - (a[1] - a[0]));
}

/**
 * Take a subtree from its parent and join it to one of its `neighbours`.
 *
 *     ((1 2) ((3 4) 5)), moving 2 to 3–4  ->  (1 ((2 (3 4)) 5))
 */
export function move(scheme: Scheme, nodes: Node[], subtree: Span, neighbour: Span): Draft {
  if (neighbour[0] < subtree[0]) return divide(scheme, nodes, [neighbour, subtree]);
  // The nodes that open with the neighbour reach back to hold the subtree too.
  const widened = nodes
    .map(spanOf)
    .filter((span) => span[0] === neighbour[0] && holds(span, neighbour))
    .toSorted((a, b) => b[1] - a[1])
    .reduce((tree, [, last]) => edits.group(scheme, tree, [subtree[0], last]), nodes);
  return divide(scheme, widened, [subtree, neighbour]);
}

export function dissolve(
  scheme: Scheme,
  nodes: Node[],
  span: Span,
  size: number,
): Draft | undefined {
  if (!find(nodes, span) || same(span, [1, size])) return;
  const parent = parentOf(nodes, span);
  const after = edits.dissolve(scheme, nodes, span);
  if (after === nodes) return;
  const list = parent && find(after, spanOf(parent));
  return { nodes: after, pins: list ? [{ span: spanOf(list), children: list.children }] : [] };
}

/**
 * What a list over `range` would hold: its leaves, but each of the person's `decided` nodes whole.
 * One of those that is a list gives up its items.
 */
export function itemsOf(scheme: Scheme, decided: Node[], range: Span): Span[] {
  const whole = decided.filter((node) => !same(spanOf(node), range) && !isList(scheme, node));
  return pieces(whole, range);
}

export function list(scheme: Scheme, nodes: Node[], children: Span[]): Draft | undefined {
  if (children.length < 3 || scheme.default_list === null) return;
  return {
    nodes: edits.list(scheme, nodes, children),
    pins: [{ span: cover(children), children }],
  };
}

type Fact = Pick<Node, "relation"> | Pick<Node, "center">;

/** A label is chosen for what it joins, so it pins the node's children too. */
function label(nodes: Node[], span: Span, fact: Fact): Draft | undefined {
  const pins = [
    { span, children: find(nodes, span)?.children },
    { span, ...fact },
  ];
  if (pins.every((pin) => holdsIn(nodes, pin))) return { nodes, pins };
}

/** A new label that makes a chain with the node's parent or last child joins them in one list. */
function relabel(
  scheme: Scheme,
  [before, after]: [Node[], Node[]],
  span: Span,
  fact: Fact,
): Gesture | undefined {
  if (after === before) return label(before, span, fact);
  const links = [span, ...(find(after, span)?.children ?? [])];
  const others = after.map(spanOf).filter((each) => !links.some((link) => same(link, each)));
  const nodes = flatten(scheme, after, others);
  const around = topDown(nodes).findLast((node) => holds(spanOf(node), span));
  if (!around || nodes.length === after.length) return label(after, span, fact);
  const labelled = label(nodes, spanOf(around), fact);
  return labelled && { ...labelled, merged: spanOf(around) };
}

export const relate = (scheme: Scheme, nodes: Node[], span: Span, to: Relation) =>
  relabel(scheme, [nodes, edits.setRelation(scheme, nodes, span, to)], span, { relation: to.name });

export const center = (scheme: Scheme, nodes: Node[], span: Span, to: number) =>
  relabel(scheme, [nodes, edits.setCenter(scheme, nodes, span, to)], span, { center: to });

export const flip = (scheme: Scheme, nodes: Node[], span: Span) =>
  center(scheme, nodes, span, find(nodes, span)?.center === LEFT ? RIGHT : LEFT);

export function confirm(nodes: Node[], span: Span): Draft | undefined {
  const node = find(nodes, span);
  return node && label(nodes, span, { relation: node.relation });
}

/** Confirm every node within a span. */
export function confirmAll(nodes: Node[], span: Span): Draft {
  const inside = topDown(nodes.filter((node) => holds(span, spanOf(node))));
  // The widest comes last, as the pin that tells undo where the gesture was.
  const pins = inside.reverse().flatMap((node) => confirm(nodes, spanOf(node))?.pins ?? []);
  return { nodes, pins };
}
