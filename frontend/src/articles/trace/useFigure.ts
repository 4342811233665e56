import { percent } from "../../ui/percent";
import { useLocale } from "../strings";
import type { Move } from "./replay";

/** A module's confidence in a move or, where a person's pins decide it, a word that says so. */
export function useFigure() {
  const { t } = useLocale();
  return ({ fixed, confidence }: Move) => (fixed ? t(`trace.${fixed}`) : percent(confidence));
}
