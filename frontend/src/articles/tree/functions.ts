// MCDTB's pragmatic functions, which follow from the tree unless a person overrules one. The server
// has the same rules, and tests/cases/functions.json holds both to them.
import type { Scheme } from "../../api/types";
import type { Node, Span, TreeLabels } from "../types";
import { find, keyOf, same, spanOf, topDown } from "./spans";

// prettier-ignore
export const FUNCTIONS = [
  "NewsReport", "Summary", "Sub-Summary", "Lead", "Summary-Lead", "Story", "Situation",
  "Story-Situation", "Background", "Supplement", "Comment", "Sumup", "Cause", "Result", "Behavior",
  "Purpose", "Statement", "Illustration", "Contrast", "Progression",
] as const;

const LISTS = ["Joint", "Sequence"];
const PAIRED = ["Cause-Result", "Behavior-Purpose", "Statement-Illustration"].flatMap((name) => [
  name,
  name.split("-").reverse().join("-"),
]);
const SATELLITES = new Map([
  ["Summary", "Sumup"],
  ["Evaluation", "Comment"],
]);

export const hasFunctions = (scheme: Scheme) =>
  scheme.labels.some(({ name }) => name === "Elaboration");

function ofChildren({ children, relation }: Node, isInSummary: boolean): string[] {
  const areLeaves = children.map(([first, last]) => first === last);
  const isOpening = children[0][0] === 1;
  if (LISTS.includes(relation) || children.length > 2) {
    const leaf = areLeaves.includes(false) ? "Story-Situation" : "Situation";
    return areLeaves.map((isLeaf) => (isLeaf ? leaf : "Story"));
  }
  if (PAIRED.includes(relation)) return relation.split("-");
  if (relation === "Elaboration") {
    const [inner, outer] = areLeaves[0] ? ["Lead", "Summary-Lead"] : ["Sub-Summary", "Summary"];
    const left = !isOpening ? "Sub-Summary" : isInSummary ? inner : outer;
    return [left, areLeaves[1] ? "Situation" : "Story"];
  }
  const [leaf, inner] = [isOpening ? "Lead" : "Situation", isInSummary ? "Sub-Summary" : "Story"];
  return [areLeaves[0] ? leaf : inner, SATELLITES.get(relation) ?? relation];
}

type Labels = Pick<TreeLabels, "nodes" | "functions">;
export type Functions = Map<number, { span: Span; function: string; derived: string }>;

/** Of each node and paragraph, by its span's key. An unfinished tree has none. */
export function functionsOf({ nodes, functions: overruled = [] }: Labels, size: number): Functions {
  const found: Functions = new Map();
  const derive = (span: Span, derived: string) =>
    found.set(keyOf(span), { span, function: derived, derived });
  if (size > 1 && !find(nodes, [1, size])) return found;
  derive([1, size], size > 1 ? "NewsReport" : "Lead");
  for (const node of topDown(nodes)) {
    const isInSummary = ["Summary", "Sub-Summary"].includes(
      found.get(keyOf(spanOf(node)))?.derived ?? "",
    );
    ofChildren(node, isInSummary).forEach((name, at) => derive(node.children[at], name));
  }
  for (const one of overruled)
    if (found.get(keyOf(one.span))?.derived === one.derived) found.set(keyOf(one.span), one);
  return found;
}

/** The labels' `functions`, once a span has this one. Those that have lapsed go. */
export const overruling = (functions: Functions, span: Span, name: string) =>
  [...functions.values()]
    .map((one) => (same(one.span, span) ? { ...one, function: name } : one))
    .filter((one) => one.function !== one.derived);
