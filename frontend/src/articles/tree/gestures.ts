// Each gesture gives the tree as edited by hand and the pins that it states, or nothing where it
// does not apply. A whole tree stays whole.
import type { Move, Node, Relation, Span } from "../types";
import * as edits from "./edits";
import { type Draft, holdsIn } from "./pins";
import { cover, find, holds, parentOf, same, spanOf } from "./spans";

/** -1 is towards the top of the article. */
export type Way = -1 | 1;

export function group(nodes: Node[], span: Span): Draft | undefined {
  if (span[0] < span[1]) return { nodes: edits.group(nodes, span), pins: [{ span }] };
}

/** Make a node of these two children. In the trace, `route` is the moves that end in this one. */
export function divide(nodes: Node[], children: Span[], route?: Move[]): Draft {
  const span = cover(children);
  return {
    nodes: edits.splitAt(edits.group(nodes, span), span, children[0][1]),
    pins: [{ span, children, ...(route && { route }) }],
  };
}

export const splitAt = (nodes: Node[], [first, last]: Span, gap: number): Draft =>
  divide(nodes, [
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
export function move(nodes: Node[], subtree: Span, neighbour: Span): Draft {
  if (neighbour[0] < subtree[0]) return divide(nodes, [neighbour, subtree]);
  // The nodes that open with the neighbour reach back to hold the subtree too.
  const widened = nodes
    .map(spanOf)
    .filter((span) => span[0] === neighbour[0] && holds(span, neighbour))
    .toSorted((a, b) => b[1] - a[1])
    .reduce((tree, [, last]) => edits.group(tree, [subtree[0], last]), nodes);
  return divide(widened, [subtree, neighbour]);
}

export function dissolve(nodes: Node[], span: Span, size: number): Draft | undefined {
  if (!find(nodes, span) || same(span, [1, size])) return;
  const parent = parentOf(nodes, span);
  const after = edits.dissolve(nodes, span);
  const list = parent && find(after, spanOf(parent));
  return { nodes: after, pins: list ? [{ span: spanOf(list), children: list.children }] : [] };
}

/** A label is chosen for what it joins, so it pins the node's children too. */
function label(
  nodes: Node[],
  span: Span,
  fact: Pick<Node, "relation"> | Pick<Node, "center">,
): Draft | undefined {
  const pins = [
    { span, children: find(nodes, span)?.children },
    { span, ...fact },
  ];
  if (pins.every((pin) => holdsIn(nodes, pin))) return { nodes, pins };
}

export const relate = (nodes: Node[], span: Span, relation: Relation) =>
  label(edits.setRelation(nodes, span, relation), span, { relation: relation.name });

export const center = (nodes: Node[], span: Span, to: number) =>
  label(edits.setCenter(nodes, span, to), span, { center: to });

export const flip = (nodes: Node[], span: Span) =>
  center(nodes, span, find(nodes, span)?.center === edits.LEFT ? edits.RIGHT : edits.LEFT);

export function confirm(nodes: Node[], span: Span): Draft | undefined {
  const node = find(nodes, span);
  return node && label(nodes, span, { relation: node.relation });
}
