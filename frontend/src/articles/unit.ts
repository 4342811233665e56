import { createContext, use } from "react";

import { useLocale } from "../i18n";

export const UNITS = ["paragraph", "sentence", "clause"] as const;
export type Unit = (typeof UNITS)[number];

/** What the leaves are in the trees that are drawn within. */
export const UnitContext = createContext<Unit>("paragraph");

/** In Chinese, the noun, then what follows 第 3, then what follows a count. */
const CHINESE = {
  paragraph: { leaf: "段落", nth: "段", counted: "段" },
  sentence: { leaf: "句子", nth: "句", counted: "句" },
  clause: { leaf: "小句", nth: "小句", counted: "个小句" },
};

function english(leaf: Unit) {
  const Leaf = leaf[0].toUpperCase() + leaf.slice(1);
  return { leaf, leaves: `${leaf}s`, Leaf, Leaves: `${Leaf}s` };
}

/** The words for the unit, which a string takes as `{{leaf}}` and the like. */
function useUnitWords() {
  const unit = use(UnitContext);
  return useLocale().isChinese ? CHINESE[unit] : english(unit);
}

/** Makes a folder's `useLocale` fill in those words. */
export function withUnitWords<Key, Rest>(
  useStrings: () => Rest & { t: (key: Key, values?: object) => string },
) {
  return function useLocale() {
    const [locale, words] = [useStrings(), useUnitWords()];
    return { ...locale, t: (key: Key, values?: object) => locale.t(key, { ...words, ...values }) };
  };
}
