import { allLabels, type Layer } from "../../api/layers";
import type { Schemas, Scheme } from "../../api/types";
import { useScheme } from "../../api/useScheme";
import { useLocale } from "./strings";

type Say = (wording: { en: string; zh: string }) => string;

const plain = (text: string) => text.replace(/[\\`*_[\]<>#~]/g, "\\$&").replace(/\s+/g, " ");

/** A heading for each label, with what the scheme says of it. */
export function fromScheme(scheme: Pick<Scheme, "categories" | Layer>, say: Say): string {
  const entries = (category: string | null, hashes: string) =>
    allLabels(scheme)
      .filter((label) => label.category === category)
      .flatMap(({ names, definitions, examples }) => [
        `${hashes} ${plain(say(names))}`,
        plain(say(definitions)),
        say(examples) && `> ${plain(say(examples))}`,
      ]);
  const grouped = scheme.categories.flatMap(({ name, names }) => {
    const ofClass = entries(name, "###");
    return ofClass.length ? [`## ${plain(say(names))}`, ...ofClass] : [];
  });
  return [...grouped, ...entries(null, "##")].filter(Boolean).join("\n\n");
}

/** Until a guideline is saved it is the scheme's definitions, and follows them. */
export function useStarted(project: number, saved: Schemas["Guideline"]): Schemas["Guideline"] {
  const { say } = useLocale();
  const scheme = useScheme(project);
  return saved.version ? saved : { ...saved, guideline: fromScheme(scheme, say) };
}
