// Where trees over one article differ, cut into pieces that can be chosen one by one.
import type { Scheme } from "../../api/types";
import type { Node, Span } from "../types";
import { group } from "./edits";
import { hasNode } from "./pins";
import { find, holds, pieces, spanOf, topDown } from "./spans";

/** A span that every tree has, down to the widest spans within it that every tree has too. */
export interface Region {
  span: Span;
  parts: Span[];
  /** Each tree's nodes between the two. */
  sides: Node[][];
}

export type Outline = Omit<Region, "sides">;

export const within = (nodes: Node[], { span, parts }: Outline) =>
  nodes.filter((node) => {
    const extent = spanOf(node);
    return holds(span, extent) && !parts.some((part) => holds(part, extent));
  });

export const hasSide = (nodes: Node[], side: Node[]) => side.every((node) => hasNode(nodes, node));

/** With `size`, trees that are unfinished are compared above their highest shared nodes too. */
export function regions(trees: Node[][], size?: number): Region[] {
  const isShared = (span: Span) => span[0] === span[1] || trees.every((tree) => find(tree, span));
  const shared = topDown(trees[0] ?? [])
    .map(spanOf)
    .filter(isShared);
  const isUnfinished = size !== undefined && !isShared([1, size]);

  /** One tree's nodes from a span down to the shared spans within it, and those spans. */
  function descend(tree: Node[], span: Span) {
    const [nodes, parts, waiting]: [Node[], Span[], Span[]] = [[], [], [span]];
    for (let from = waiting.pop(); from; from = waiting.pop()) {
      if (from !== span && isShared(from)) {
        parts.push(from);
        continue;
      }
      const node = find(tree, from);
      if (node) nodes.push(node);
      waiting.push(...(node?.children ?? pieces(tree, from)).toReversed());
    }
    return { nodes, parts };
  }
  function regionOf(span: Span): Region {
    const found = trees.map((tree) => descend(tree, span));
    return { span, parts: found[0].parts, sides: found.map(({ nodes }) => nodes) };
  }
  return [...(isUnfinished ? [[1, size]] : []), ...shared]
    .map(regionOf)
    .filter(({ sides }) =>
      sides.some((side) => side.length !== sides[0].length || !hasSide(side, sides[0])),
    );
}

/** Put one side in a tree. If free edits have broken the region's outline, that comes back first. */
export function take(scheme: Scheme, nodes: Node[], region: Outline, side: Node[]): Node[] {
  const outlined = [region.span, ...region.parts].reduce(
    (tree, span) => group(scheme, tree, span),
    nodes,
  );
  const replaced = within(outlined, region);
  return topDown([...outlined.filter((node) => !replaced.includes(node)), ...side]);
}
