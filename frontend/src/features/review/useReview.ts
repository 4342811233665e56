import { useSessionStorage } from "@mantine/hooks";
import { type ReactNode, useState } from "react";

import type { Work } from "../../api/types";
import { useLocale } from "./strings";

/** One place where the answers differ. It has a side for each answer. */
export interface Difference {
  key: string;
  title: string;
  sides: { content: ReactNode; holds: boolean; take: () => void }[];
}

type Tone = "first" | "second" | "rejected";

export type Review<D extends Difference = Difference> = ReturnType<typeof useReview<D>>;

/** Which differences are settled, and how. Outside a review there are none. */
export function useReview<D extends Difference>(work: Work, differences: D[]) {
  const { t } = useLocale();
  const [at, setAt] = useState(0);
  // The labels start as the first answer, so choosing that one shows in nothing but this list.
  const [kept, setKept] = useSessionStorage<string[]>({
    key: `wenmai.kept.${work.id}.${work.basis}`,
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const isOpen = ({ key, sides }: D) =>
    work.status === "disputed" && sides[0].holds && !kept.includes(key);
  const count = differences.filter(isOpen).length;
  const go = (to: number) => setAt(Math.max(0, Math.min(to, differences.length - 1)));
  return {
    differences,
    at,
    current: differences.at(at),
    go,
    isOpen,
    /** How to draw one side of a difference. */
    toneOf: (difference: D, side: number): Tone =>
      !isOpen(difference) && !difference.sides[side].holds ? "rejected" : side ? "second" : "first",
    obstacle: count ? t("review.undecided", { count }) : undefined,
    choose(index: number, side: number) {
      const { key, sides } = differences[index];
      const others = kept.filter((other) => other !== key);
      setKept(side === 0 || (sides[0].holds && sides[side].holds) ? [...others, key] : others);
      if (!sides[side].holds) sides[side].take();
      go(index + 1);
    },
  };
}
