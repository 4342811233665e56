import type { ComponentProps } from "react";

import { slice } from "../ui/offsets";
import { useLocale } from "./strings";
import type { Unit } from "./types";

interface Props {
  text: string;
  units: Unit[];
  unitProps?: (at: number) => ComponentProps<"span">;
  isDoubtful?: (unit: Unit) => boolean;
}

/** Its text nodes are the stored sentence and nothing else; CSS draws every mark. */
export function Units({ text, units, unitProps, isDoubtful }: Props) {
  const { t } = useLocale();
  if (!units.length) {
    return (
      <span className="unit" {...unitProps?.(0)} data-no-head={t("heads.noHead")}>
        {text}
      </span>
    );
  }
  return units.map((unit, at) => {
    const { start, end, head, pattern } = unit;
    return (
      <span key={start} className="unit" {...unitProps?.(at)} data-lacking={!head || undefined}>
        {slice(text, start, head?.[0] ?? end)}
        {head && (
          <>
            <mark
              data-doubtful={isDoubtful?.(unit) || undefined}
              data-note={pattern && pattern !== "single" ? t(`patterns.${pattern}`) : undefined}
            >
              {slice(text, head[0], head[1])}
            </mark>
            {slice(text, head[1], end)}
          </>
        )}
      </span>
    );
  });
}
