import { useSessionStorage } from "@mantine/hooks";
import { type ReactNode, useState } from "react";

import type { Work } from "../../api/types";
import type { Spot } from "../../ui/desk";
import { useLocale } from "./strings";

/** One place where the answers differ. It has a side for each answer. */
export interface Difference {
  key: string;
  title: string;
  /** Where it is in the text, if it is anywhere. */
  spot?: Spot;
  /** Sides with the same `value` say the same, and are offered as one. */
  sides: { content: ReactNode; holds: boolean; take: () => void; value?: string }[];
}

type Tone = "first" | "second" | "rejected";

export type Review<D extends Difference = Difference> = ReturnType<typeof useReview<D>>;

/** Which differences are settled, and how. Outside a review there are none. */
export function useReview<D extends Difference>(work: Work, differences: D[]) {
  const { t } = useLocale();
  const [visited, setAt] = useSessionStorage({
    key: `wenmai.difference.${work.id}.${work.basis}`,
    defaultValue: 0,
    getInitialValueInEffect: false,
  });
  const at = Math.max(0, Math.min(visited, differences.length - 1));
  // The labels start as the first answer, so choosing that one shows in nothing but this list.
  const [kept, setKept] = useSessionStorage<string[]>({
    key: `wenmai.kept.${work.id}.${work.basis}`,
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const [lastChosen, setLastChosen] = useState<number>();
  const isUndecided = work.status === "disputed" || work.answers.some((one) => one.is_proposal);
  const isOpen = ({ key, sides }: D) => isUndecided && sides[0].holds && !kept.includes(key);
  const count = differences.filter(isOpen).length;
  const go = (to: number) => setAt(Math.max(0, Math.min(to, differences.length - 1)));
  return {
    differences,
    at,
    current: differences.at(at),
    go,
    isOpen,
    /** The answer from which a side was last taken. */
    lastChosen,
    /** Notes that the labels have been made one answer's throughout. */
    choseAll(side: number) {
      setKept(differences.map(({ key }) => key));
      setLastChosen(side);
    },
    /** How to draw one side of a difference. */
    toneOf: (difference: D, side: number): Tone =>
      !isOpen(difference) && !difference.sides[side].holds ? "rejected" : side ? "second" : "first",
    obstacle: count ? t("review.undecided", { count }) : undefined,
    choose(index: number, side: number) {
      const { key, sides } = differences[index];
      const others = kept.filter((other) => other !== key);
      setKept(side === 0 || (sides[0].holds && sides[side].holds) ? [...others, key] : others);
      if (!sides[side].holds) sides[side].take();
      setLastChosen(side);
      go(index + 1);
    },
  };
}
