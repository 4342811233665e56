// Each edit takes a valid tree, or several that are not joined yet, and returns the like.
import type { Scheme } from "../../api/types";
import type { Node, Relation, Span } from "../types";
import { ALL, isList, type Label, LEFT, listLabel } from "./lists";
import { cover, find, holds, parentOf, pieces, same, spanOf, topDown } from "./spans";

export const isNucleus = (node: Node, child: number) =>
  node.center === ALL || node.center === child + 1;

/**
 * Make `range` a node. No span is lost unless it crosses the range.
 *
 * The range takes the place of its first leaf, and keeps the structure inside it:
 *
 *     ((1 2) (3 4)), grouping 2–3  ->  ((1 (2 3)) 4)
 */
export function group(scheme: Scheme, nodes: Node[], range: Span): Node[] {
  const [start, end] = range;
  if (start === end || find(nodes, range)) return nodes;
  const outside = reshape(nodes, ([first, last]) => [
    start < first && first <= end ? end + 1 : first,
    start <= last && last < end ? end : last,
  ]);
  const inside = reshape(nodes, ([first, last]) => [Math.max(first, start), Math.min(last, end)]);
  inside.push(...joining(scheme, pieces(inside, range)));

  // A label was chosen for its span, so it stays with the span.
  return topDown([...outside, ...inside]).flatMap((node) => {
    const before = find(nodes, spanOf(node));
    if (node.children.length === 2 || !before || isList(scheme, before))
      return { ...(before ?? node), children: node.children };
    // A list has grown into the span of a pair. It gives up its last child, which holds the range.
    const rest = node.children.slice(0, -1);
    return [
      { ...before, children: [cover(rest), node.children[rest.length]] },
      { ...node, children: rest },
    ];
  });
}

/** New nodes over these children: one list or, if the scheme has none, a chain of pairs. */
export function joining(scheme: Scheme, children: Span[]): Node[] {
  const list = children.length > 2 && listLabel(scheme);
  if (list) return [{ children, ...list }];
  const center = scheme.labels.find(({ name }) => name === scheme.default)?.center ?? LEFT;
  return children.slice(0, -1).map((child, at) => ({
    children: [child, cover(children.slice(at + 1))],
    relation: scheme.default,
    center,
  }));
}

/** Move every child's edges, then drop emptied children and nodes left with one child. */
export function reshape(nodes: Node[], move: (span: Span) => Span): Node[] {
  return nodes
    .map((node) => ({
      ...node,
      children: node.children.map(move).filter(([first, last]) => first <= last),
    }))
    .filter((node) => node.children.length > 1);
}

/** Make the node over `span` divide in two at `gap`. */
export function splitAt(scheme: Scheme, nodes: Node[], span: Span, gap: number): Node[] {
  const node = find(nodes, span);
  if (!node || !holds(span, [gap, gap + 1])) return nodes;
  const left: Span = [span[0], gap];
  const right: Span = [gap + 1, span[1]];
  const divided = group(scheme, group(scheme, nodes, left), right);
  return replace(divided, span, { ...node, children: [left, right] });
}

/** Hand a node's children to its parent, which becomes a list. A root just comes apart. */
export function dissolve(scheme: Scheme, nodes: Node[], span: Span): Node[] {
  const node = find(nodes, span);
  const parent = parentOf(nodes, span);
  const rest = nodes.filter((other) => other !== node);
  if (!node || !parent) return rest;
  const children = parent.children.flatMap((child) =>
    same(child, span) ? node.children : [child],
  );
  const label = listLabel(scheme, [parent, node]);
  return label ? replace(rest, spanOf(parent), { ...label, children }) : nodes;
}

/** Make one list of these neighbouring subtrees, in place of whatever joined them. */
export function list(scheme: Scheme, nodes: Node[], children: Span[]): Node[] {
  const range = cover(children);
  const grouped = group(scheme, nodes, range);
  const isReplaced = (node: Node) =>
    holds(range, spanOf(node)) && !children.some((child) => holds(child, spanOf(node)));
  const label = listLabel(scheme, topDown(grouped.filter(isReplaced)));
  if (!label) return nodes;
  return topDown([...grouped.filter((node) => !isReplaced(node)), { children, ...label }]);
}

/** A new relation brings its usual Center. */
export function setRelation(scheme: Scheme, nodes: Node[], span: Span, to: Relation): Node[] {
  const node = find(nodes, span);
  if (!node || node.relation === to.name) return nodes;
  const center = node.children.length > 2 ? ALL : (to.center ?? LEFT);
  return relabel(scheme, nodes, span, { relation: to.name, center });
}

export function setCenter(scheme: Scheme, nodes: Node[], span: Span, center: number): Node[] {
  return find(nodes, span)?.center === center ? nodes : relabel(scheme, nodes, span, { center });
}

function relabel(scheme: Scheme, nodes: Node[], span: Span, changes: Partial<Label>): Node[] {
  const node = find(nodes, span);
  if (!node) return nodes;
  const changed = { ...node, ...changes };
  const relation = scheme.labels.find(({ name }) => name === changed.relation);
  const isAllowed =
    changed.children.length > 2
      ? isList(scheme, changed)
      : relation?.centers.includes(changed.center);
  return isAllowed ? replace(nodes, span, changed) : nodes;
}

function replace(nodes: Node[], span: Span, node: Node): Node[] {
  return nodes.map((other) => (same(spanOf(other), span) ? node : other));
}
