// Which of the parser's answer to an edit goes into a person's tree.
import { hasSide, regions } from "./tree/differences";
import { bare, type Draft, hasNode } from "./tree/pins";
import { find, same, spanOf, topDown } from "./tree/spans";
import type { Node, Parse, Span } from "./types";

export interface Edit {
  /** The tree as edited by hand. */
  edited: Draft;
  /** The nodes that keep their labels, if they come out with the same children. */
  survivors: Node[];
  /** The tree before the edit, where the parser may never have built that. */
  before?: Draft;
  /** The one node that the parser is to label. The rest of the tree stays. */
  only?: Span;
}

/** The tree after an edit, and the parse too if that is the very same tree. */
export async function reparse(
  ask: (draft: Draft) => Promise<Parse>,
  { edited, survivors, before, only }: Edit,
): Promise<{ nodes: Node[]; parse?: Parse }> {
  const parse = await ask({ ...edited, nodes: survivors });
  // The steps of undo share the nodes that did not change.
  const answer = parse.nodes.map(
    (node) => (hasNode(edited.nodes, node) && find(edited.nodes, spanOf(node))) || bare(node),
  );
  let nodes = answer;
  if (only) {
    nodes = edited.nodes.map((node) => (same(spanOf(node), only) && find(answer, only)) || node);
  } else if (before) {
    nodes = await causedByEdit(ask, before, edited.nodes, answer);
  }
  const isSame = nodes.length === answer.length && hasSide(answer, nodes);
  return { nodes, parse: isSame ? parse : undefined };
}

/** The answer, less what the parser would have changed without the edit too. */
async function causedByEdit(
  ask: (draft: Draft) => Promise<Parse>,
  before: Draft,
  edited: Node[],
  answer: Node[],
): Promise<Node[]> {
  const untouched = regions([edited, answer]).filter(({ sides }) =>
    hasSide(before.nodes, sides[0]),
  );
  if (!untouched.length) return answer;
  const anyway = await ask(before);
  const kept = untouched.filter(({ sides }) => hasSide(anyway.nodes, sides[1]));
  const dropped = new Set(kept.flatMap(({ sides }) => sides[1]));
  const unchanged = kept.flatMap(({ sides }) => sides[0]);
  return topDown([...answer.filter((node) => !dropped.has(node)), ...unchanged]);
}
