// A list is a node of an n-ary relation whose children are all nuclei. The parser has the same
// rules, and tests/cases/nary_merging.json holds both to them.
import type { Scheme } from "../../api/types";
import type { Node, Span } from "../types";
import { same, spanOf, topDown } from "./spans";

/** The values of Center: which children are nuclei. */
export const [LEFT, RIGHT, ALL] = [1, 2, 3];

export type Label = Omit<Node, "children">;

export const isList = (scheme: Scheme, { relation, center }: Label) =>
  center === ALL && scheme.labels.some(({ name, is_nary }) => is_nary && name === relation);

export const areOneList = (scheme: Scheme, outer: Label, inner: Label) =>
  outer.relation === inner.relation && isList(scheme, outer) && isList(scheme, inner);

/** The label of a list made of these nodes. Nothing, if the scheme has no lists. */
export function listLabel(scheme: Scheme, nodes: Label[] = []): Label | undefined {
  const relation = nodes.find((node) => isList(scheme, node))?.relation ?? scheme.default_list;
  return relation === null ? undefined : { relation, center: ALL };
}

/** A list takes in a list of the same relation that is its last child, unless that is in `keep`. */
export function flatten(scheme: Scheme, nodes: Node[], keep: Span[]): Node[] {
  const flat = new Map<string, Node>();
  for (const node of topDown(nodes).reverse()) {
    let { children } = node;
    const last = children[children.length - 1];
    const tail = flat.get(last.join());
    if (tail && areOneList(scheme, node, tail) && !keep.some((span) => same(span, last))) {
      children = [...children.slice(0, -1), ...tail.children];
      flat.delete(last.join());
    }
    flat.set(spanOf(node).join(), { ...node, children });
  }
  return topDown([...flat.values()]);
}
