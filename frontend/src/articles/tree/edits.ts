// Each edit takes a valid tree, or several that are not joined yet, and returns the like.
import type { Node, Relation, Span } from "../types";
import { cover, find, holds, parentOf, pieces, same, spanOf, topDown } from "./spans";

export const [LEFT, RIGHT, ALL] = [1, 2, 3];

type Label = Omit<Node, "children">;

const JOINT: Label = { relation: "Joint", center: ALL };
const ELABORATION: Label = { relation: "Elaboration", center: LEFT };

const isList = ({ relation, center }: Label) =>
  (relation === "Joint" || relation === "Sequence") && center === ALL;

export const isNucleus = (node: Node, child: number) =>
  node.center === ALL || node.center === child + 1;

/**
 * Make `range` a node. No span is lost unless it crosses the range.
 *
 * The range takes the place of its first paragraph, and keeps the structure inside it:
 *
 *     ((1 2) (3 4)), grouping 2–3  ->  ((1 (2 3)) 4)
 */
export function group(nodes: Node[], range: Span): Node[] {
  const [start, end] = range;
  if (start === end || find(nodes, range)) return nodes;
  const outside = reshape(nodes, ([first, last]) => [
    start < first && first <= end ? end + 1 : first,
    start <= last && last < end ? end : last,
  ]);
  const inside = reshape(nodes, ([first, last]) => [Math.max(first, start), Math.min(last, end)]);
  const children = pieces(inside, range);
  if (children.length > 1)
    inside.push({ children, ...(children.length > 2 ? JOINT : ELABORATION) });

  // A label was chosen for its span, so it stays with the span.
  return topDown([...outside, ...inside]).flatMap((node) => {
    const before = find(nodes, spanOf(node));
    if (node.children.length === 2 || !before || isList(before))
      return { ...(before ?? node), children: node.children };
    // A list has grown into the span of a pair. It gives up its last child, which holds the range.
    const rest = node.children.slice(0, -1);
    return [
      { ...before, children: [cover(rest), node.children[rest.length]] },
      { ...node, children: rest },
    ];
  });
}

/** Move every child's edges, then drop emptied children and nodes left with one child. */
function reshape(nodes: Node[], move: (span: Span) => Span): Node[] {
  return nodes
    .map((node) => ({
      ...node,
      children: node.children.map(move).filter(([first, last]) => first <= last),
    }))
    .filter((node) => node.children.length > 1);
}

/** Make the node over `span` divide in two at `gap`. */
export function splitAt(nodes: Node[], span: Span, gap: number): Node[] {
  const node = find(nodes, span);
  if (!node || !holds(span, [gap, gap + 1])) return nodes;
  const left: Span = [span[0], gap];
  const right: Span = [gap + 1, span[1]];
  const divided = group(group(nodes, left), right);
  return replace(divided, span, { ...node, children: [left, right] });
}

/** Hand a node's children to its parent, which becomes a list. A root just comes apart. */
export function dissolve(nodes: Node[], span: Span): Node[] {
  const node = find(nodes, span);
  const parent = parentOf(nodes, span);
  const rest = nodes.filter((other) => other !== node);
  if (!node || !parent) return rest;
  const children = parent.children.flatMap((child) =>
    same(child, span) ? node.children : [child],
  );
  return replace(rest, spanOf(parent), { ...([parent, node].find(isList) ?? JOINT), children });
}

/** A new relation brings its usual Center. */
export function setRelation(nodes: Node[], span: Span, relation: Relation): Node[] {
  if (find(nodes, span)?.relation === relation.name) return nodes;
  return relabel(nodes, span, { relation: relation.name, center: relation.usual_center });
}

export function setCenter(nodes: Node[], span: Span, center: number): Node[] {
  return relabel(nodes, span, { center });
}

function relabel(nodes: Node[], span: Span, changes: Partial<Label>): Node[] {
  const node = find(nodes, span);
  if (!node) return nodes;
  const changed = { ...node, ...changes };
  return changed.children.length === 2 || isList(changed) ? replace(nodes, span, changed) : nodes;
}

function replace(nodes: Node[], span: Span, node: Node): Node[] {
  return nodes.map((other) => (same(spanOf(other), span) ? node : other));
}
