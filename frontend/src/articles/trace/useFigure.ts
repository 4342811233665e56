import { percent } from "../../ui/percent";
import type { Move } from "./replay";
import { useLocale } from "./strings";

/** A module's confidence in a move or, where a person's pins decide it, a word that says so. */
export function useFigure() {
  const { t } = useLocale();
  return ({ fixed, confidence }: Move) => (fixed ? t(`trace.${fixed}`) : percent(confidence));
}
