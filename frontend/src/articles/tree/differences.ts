// Where trees over one article differ, cut into pieces that can be chosen one by one.
import type { Scheme } from "../../api/types";
import type { Node, Span } from "../types";
import { group } from "./edits";
import { hasNode } from "./pins";
import { find, holds, pieces, same, spanOf, topDown } from "./spans";

/** A span that every tree has, down to the widest spans within it that every tree has too. */
export interface Region {
  span: Span;
  parts: Span[];
  /** Each tree's nodes between the two. */
  sides: Node[][];
}

const within = (nodes: Node[], { span, parts }: Omit<Region, "sides">) =>
  nodes.filter(
    (node) => holds(span, spanOf(node)) && !parts.some((part) => holds(part, spanOf(node))),
  );

export const hasSide = (nodes: Node[], side: Node[]) => side.every((node) => hasNode(nodes, node));

export function regions(trees: Node[][]): Region[] {
  const shared = (trees[0] ?? []).filter((node) => trees.every((tree) => find(tree, spanOf(node))));
  return topDown(shared)
    .map(spanOf)
    .map((span) => {
      const inner = shared.filter((node) => !same(spanOf(node), span));
      const outline = { span, parts: pieces(inner, span) };
      return { ...outline, sides: trees.map((tree) => topDown(within(tree, outline))) };
    })
    .filter(({ sides }) => !trees.every((tree) => hasSide(tree, sides[0])));
}

/** Put one side in a tree. If free edits have broken the region's outline, that comes back first. */
export function take(scheme: Scheme, nodes: Node[], region: Region, side: Node[]): Node[] {
  const outlined = [region.span, ...region.parts].reduce(
    (tree, span) => group(scheme, tree, span),
    nodes,
  );
  const replaced = within(outlined, region);
  return topDown([...outlined.filter((node) => !replaced.includes(node)), ...side]);
}
