import { useSearchParams } from "react-router";

import type { operations } from "../../api/schema";

export type Question = NonNullable<operations["projects_search_retrieve"]["parameters"]["query"]>;
export type Field = keyof Question;

const FIELDS = [
  ...["layer", "text", "opens", "head", "label", "nuclearity", "depth"],
  ...["annotator", "status", "part", "key", "value", "page"],
];

/** What is searched for. It is in the address, so that Back returns to the same lines. */
export function useQuestion() {
  const [params, setParams] = useSearchParams();
  const given = [...params].filter(([name, value]) => FIELDS.includes(name) && value.trim());
  const question: Question = { ...Object.fromEntries(given), smallest: !params.has("above") };
  function set(changes: Partial<Record<Field | "above", string>>) {
    // The address itself: a debounced field may report after another has.
    const now = Object.fromEntries(new URLSearchParams(location.search));
    const next = Object.entries({ ...now, page: "", ...changes }).filter(([, text]) => text);
    setParams(next, { replace: true });
  }
  return { question, set };
}

export type Asking = ReturnType<typeof useQuestion>;
