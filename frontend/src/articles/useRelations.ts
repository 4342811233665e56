import { createContext, use } from "react";

import { useScheme } from "../api/useScheme";
import { useLocale } from "./strings";

/** The project whose scheme names the relations of the trees that are drawn within. */
export const ProjectContext = createContext(0);

export const useRelations = () => useRelationsOf(use(ProjectContext));

export function useRelationsOf(project: number) {
  const { t, say } = useLocale();
  const scheme = useScheme(project);
  const relationOf = (name: string) => scheme.labels.find((label) => label.name === name);
  const lists = scheme.labels.filter((label) => label.is_nary);
  return {
    scheme,
    relationOf,
    /** The relations that may have more than two children, in words. */
    listNames: lists.map(({ names }) => say(names)).join(t("tree.or")),
    nameOf: (name: string) => say(relationOf(name)?.names ?? { en: name, zh: name }),
  };
}
