import type { ComponentProps } from "react";

import type { Span } from "../types";
import { FONT, LINE, type TextColumn } from "./columns";
import type { Layout } from "./layout";
import { NUMBER, SpanBar } from "./Links";
import { INK, TONE } from "./svg";

/** Of the row of leaves, from their bars down. */
export const heightOf = ({ leaves }: Layout<TextColumn>) =>
  NUMBER + LINE * Math.max(...leaves.map(({ column }) => column.lines.length)) + 14;

interface Props {
  layout: Layout<TextColumn>;
  height: number;
  /** Below the paragraph: by each paragraph's first leaf, its number. */
  openings: Map<number, number>;
  leafProps?: (span: Span) => ComponentProps<"g">;
}

/** The row of leaves, with their bars at height 0. */
export function Leaves({ layout, height, openings, leafProps }: Props) {
  return layout.leaves.map(({ column: { span, width, lines, text, isCut }, bar }) => {
    const { children: title = isCut && <title>{text}</title>, ...given } = leafProps?.(span) ?? {};
    return (
      <g key={span[0]} {...given}>
        {title}
        <rect x={bar.left - 5} width={width + 10} height={height - 4} rx={6} fill="none" />
        <SpanBar {...bar} y={0} />
        {openings.has(span[0]) && (
          <text x={bar.left} y={15} fontSize={11} fill={TONE}>
            {`¶${openings.get(span[0])}`}
          </text>
        )}
        <text fontSize={FONT} fill={INK} xmlSpace="preserve">
          {lines.map((line, at) => (
            <tspan
              key={at}
              x={lines.length > 1 ? bar.left : bar.x}
              y={NUMBER + LINE * at + 16}
              textAnchor={lines.length > 1 ? undefined : "middle"}
            >
              {line}
            </tspan>
          ))}
        </text>
      </g>
    );
  });
}
