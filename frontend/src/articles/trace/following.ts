// After an edit that was not parsed again, the parser's own steps lead to another tree than the
// person's. The trace is then that of a parse that is held to their tree.
import { type Draft, factOf } from "../tree/pins";
import { cover, crosses, keyOf, spanOf } from "../tree/spans";
import type { Node, Parse, Span, Step } from "../types";
import { taken } from "./replay";

/** A list counts as a chain that branches to the right. */
const binarySpans = ({ children }: Node): Span[] =>
  children.slice(0, -1).map(([first]) => [first, cover(children)[1]]);

/** The nodes that cannot come out of these steps. */
function contradicted(nodes: Node[], trace: Step[]): Node[] {
  const inTree = new Set(nodes.flatMap(binarySpans).map(keyOf));
  const built = trace
    .flatMap((step) => [
      cover(step.units),
      ...step.units,
      ...taken(step).children,
      spanOf(taken(step)),
    ])
    .filter((span) => span[0] < span[1] && !inTree.has(keyOf(span)));
  const foreign = [...new Map(built.map((span) => [keyOf(span), span])).values()];
  return nodes.filter((node) =>
    binarySpans(node).some((span) => foreign.some((other) => crosses(span, other))),
  );
}

/** The draft's figures, with steps that lead to it. As few steps are dictated as will do. */
export async function following(ask: (draft: Draft) => Promise<Parse>, draft: Draft) {
  const parse = await ask(draft);
  let [{ trace }, { pins }] = [parse, draft];
  for (const isLastTry of [false, false, true]) {
    const lost = contradicted(draft.nodes, trace);
    if (!lost.length) break;
    const known = new Set(pins.map(factOf));
    const held = (isLastTry ? draft.nodes : lost)
      .map(({ children }) => ({ span: cover(children), children }))
      .filter((pin) => !known.has(factOf(pin)));
    pins = [...pins, ...held];
    ({ trace } = await ask({ ...draft, pins }));
  }
  return { ...parse, trace };
}
