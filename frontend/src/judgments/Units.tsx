import type { ComponentProps, CSSProperties } from "react";

import { slice } from "../ui/offsets";
import { hasHead } from "./edits";
import { useLocale } from "./strings";
import type { Unit } from "./types";
import type { Patterns } from "./usePatterns";

interface Props {
  text: string;
  units: Unit[];
  patterns: Patterns;
  unitProps?: (at: number) => ComponentProps<"span">;
  isDoubtful?: (unit: Unit) => boolean;
}

/** Its text nodes are the stored sentence and nothing else; CSS draws every mark. */
export function Units({ text, units, patterns, unitProps, isDoubtful }: Props) {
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
    const isNoted = pattern && pattern !== patterns.scheme.default;
    return (
      <span
        key={start}
        className="unit"
        {...unitProps?.(at)}
        data-lacking={!hasHead(text, unit) || undefined}
      >
        {slice(text, start, head?.[0] ?? end)}
        {head && (
          <>
            <mark
              data-doubtful={isDoubtful?.(unit) || undefined}
              data-note={isNoted ? patterns.nameOf(pattern) : undefined}
              style={{ "--pattern": patterns.colourOf(pattern) } as CSSProperties}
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
