// A pin is one fact that a person has stated about a span.
import type { Node, Pin, Segment } from "../types";
import { find, sameSpans, spanOf } from "./spans";

/** A tree and its pins, oldest first. Every pin holds in the tree. */
export interface Draft {
  nodes: Node[];
  pins: Pin[];
  /** What their spans count. Absent where they count paragraphs. */
  segments?: Segment[];
}

/** The server has the same rule, and tests/cases/pins.json holds both to it. */
export function holdsIn(nodes: Node[], pin: Pin): boolean {
  const node = find(nodes, pin.span);
  return (
    node !== undefined &&
    (!pin.children?.length || sameSpans(pin.children, node.children)) &&
    (pin.relation ?? node.relation) === node.relation &&
    (pin.center ?? node.center) === node.center
  );
}

/** Whether the tree has this very node, label and all. */
export const hasNode = (nodes: Node[], node: Node) =>
  holdsIn(nodes, { span: spanOf(node), ...node });

export const factOf = ({ span, children, relation, center }: Pin) =>
  JSON.stringify([span, children, relation, center]);

/** Follow a gesture, whose own pins displace the earlier ones that its tree contradicts. */
export function decide(
  before: Draft,
  gesture: Draft & { replaces?: Pin[] },
): Draft & { displaced: Pin[] } {
  const { nodes, replaces = [] } = gesture;
  const stays = (pin: Pin) => holdsIn(nodes, pin) && !replaces.includes(pin);
  const known = new Set(before.pins.map(factOf));
  const added = gesture.pins.filter((pin) => pin.route || !known.has(factOf(pin)));
  const renewed = new Set(added.map(factOf));
  const kept = before.pins.filter((pin) => stays(pin) && !renewed.has(factOf(pin)));
  const displaced = before.pins.filter((pin) => !stays(pin) && !renewed.has(factOf(pin)));
  return { nodes, segments: before.segments, pins: [...kept, ...added], displaced };
}

/** For a tree saved without pins, as by a script: whatever is not the model's is a person's. */
export const pinsBeyond = (predicted: Node[], nodes: Node[]): Pin[] =>
  nodes
    .filter((node) => !hasNode(predicted, node))
    .flatMap(({ children, relation, center }) =>
      [{ children }, { relation }, { center }].map((fact) => ({
        span: spanOf({ children }),
        ...fact,
      })),
    );

/** A node without what the model adds to it. */
export const bare = ({ children, relation, center }: Node): Node => ({
  children,
  relation,
  center,
});
