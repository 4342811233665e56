import type { ComponentProps, CSSProperties } from "react";

import { characters, slice } from "../ui/offsets";
import { hasHead } from "./edits";
import { useLocale } from "./strings";
import type { Argument, Unit } from "./types";
import type { Names } from "./useNames";

interface Props {
  text: string;
  units: Unit[];
  names: Names;
  unitProps?: (at: number) => ComponentProps<"span">;
  isDoubtful?: (unit: Unit) => boolean;
  /** Those of one head. They may stand in any unit. */
  shown?: Argument[];
  argumentProps?: (argument: Argument) => ComponentProps<"span"> & Record<string, unknown>;
}

/** Its text nodes are the stored sentence and nothing else; CSS draws every mark. */
export function Units(props: Props) {
  const { text, units, names, unitProps, isDoubtful, shown = [], argumentProps } = props;
  const { t } = useLocale();
  if (!units.length) {
    return (
      <span className="unit" {...unitProps?.(0)} data-no-head={t("heads.noHead")}>
        {text}
      </span>
    );
  }
  function words(from: number, to: number) {
    if (!shown.length) return slice(text, from, to);
    const edges = shown.flatMap(({ span }) => span).filter((edge) => from < edge && edge < to);
    const starts = [...new Set([from, ...edges])].sort((a, b) => a - b);
    const all = characters(text);
    return starts.map((start, at) => {
      const piece = all.slice(start, starts[at + 1] ?? to).join("");
      const one = shown.findLast(({ span }) => span[0] <= start && start < span[1]);
      if (!one || !piece) return piece;
      return (
        <span
          key={start}
          className="argument"
          data-role={start === one.span[0] ? names.nameOf(one.role) : undefined}
          style={{ "--role": names.colourOf(one.role) } as CSSProperties}
          {...argumentProps?.(one)}
        >
          {piece}
        </span>
      );
    });
  }
  return units.map((unit, at) => {
    const { start, end, head, pattern, event } = unit;
    const noted = event ?? (pattern === names.scheme.default ? undefined : pattern);
    return (
      <span
        key={start}
        className="unit"
        {...unitProps?.(at)}
        data-lacking={!hasHead(text, unit) || undefined}
      >
        {words(start, head?.[0] ?? end)}
        {head && (
          <>
            <mark
              data-doubtful={isDoubtful?.(unit) || undefined}
              data-note={noted && names.nameOf(noted)}
              style={{ "--pattern": names.colourOf(noted) } as CSSProperties}
            >
              {words(head[0], head[1])}
            </mark>
            {words(head[1], end)}
          </>
        )}
      </span>
    );
  });
}
