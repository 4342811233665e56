// Topic sentences, the lead and the abstract. The server has the same rules for the last two, and
// tests/cases/summaries.json holds both to them.
import type { Scheme } from "../../api/types";
import type { Node, Span, Summary, TreeLabels } from "../types";
import { isNucleus } from "./edits";
import { find } from "./spans";

/** A paragraph's number stands for its topic sentence. */
export type Field = number | "lead" | "abstract";
type Texts = Pick<TreeLabels, "topics" | "lead" | "abstract">;

export const fieldsOf = ({ topics }: Texts): Field[] => [
  ...topics.map((_, at) => at + 1),
  "lead",
  "abstract",
];

export const textIn = <T>(texts: { topics: T[]; lead: T; abstract: T }, field: Field) =>
  typeof field === "number" ? texts.topics[field - 1] : texts[field];

export const withText = ({ topics, lead, abstract }: Texts, field: Field, text: string | null) =>
  typeof field === "number"
    ? { topics: topics.with(field - 1, text), lead, abstract }
    : { topics, lead, abstract, [field]: text };

/** The paragraphs that are nuclei all the way down. An `opened` relation's satellite counts once. */
function nuclei(nodes: Node[], size: number, opened: string[]): number[] {
  const found: number[] = [];
  const waiting: { span: Span; opened: string[] }[] = [{ span: [1, size], opened }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const node = find(nodes, next.span);
    if (!node) found.push(next.span[0]);
    else
      for (const [at, span] of [...node.children.entries()].reverse()) {
        if (isNucleus(node, at)) waiting.push({ span, opened: next.opened });
        else if (next.opened.includes(node.relation)) waiting.push({ span, opened: [] });
      }
  }
  return found;
}

/** What is suggested for the labels, saved or not. A model's texts come before the server's `byRule`. */
export function suggest(scheme: Scheme, labels: TreeLabels, byRule: string[]): Summary {
  const { suggested } = labels;
  const topics = byRule.map((topic, at) => suggested?.topics[at] ?? topic);
  const opened = scheme.labels.filter((label) => label.in_abstract).map(({ name }) => name);
  const sentences = (through: string[]) =>
    nuclei(labels.nodes, topics.length, through).map((n) => labels.topics[n - 1] ?? topics[n - 1]);
  return {
    topics,
    lead: suggested?.lead ?? sentences([])[0],
    abstract: suggested?.abstract ?? sentences(opened).join(""),
  };
}

/** What a person wrote or confirmed. */
export const stated = (labels: TreeLabels, field: Field) =>
  textIn(labels, field) ?? (labels.confirmed ? textIn(labels.confirmed, field) : null);

/** A suggestion that one person left unconfirmed contradicts only what another wrote. */
export function isDisputed(answers: TreeLabels[], field: Field): boolean {
  const isWritten = answers.some((one) => textIn(one, field) !== null);
  const texts = answers.map((one) => stated(one, field));
  return new Set(texts.filter((text) => isWritten || text !== null)).size > 1;
}

/** Whether a text is a suggestion that nobody has confirmed as it now reads. */
export const isUnconfirmed = (labels: TreeLabels, suggestions: Summary, field: Field) =>
  textIn(labels, field) === null &&
  (!labels.confirmed || textIn(labels.confirmed, field) !== textIn(suggestions, field));

/** The change that confirms these suggestions. */
export function confirming(labels: TreeLabels, suggestions: Summary, fields: Field[]) {
  const none = { topics: labels.topics.map(() => null), lead: null, abstract: null };
  const confirmed = fields
    .filter((field) => isUnconfirmed(labels, suggestions, field))
    .reduce<Texts | undefined>(
      (texts, field) => withText(texts ?? none, field, textIn(suggestions, field)),
      labels.confirmed,
    );
  return confirmed ? { confirmed } : {};
}
