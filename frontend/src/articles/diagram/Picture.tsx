// The diagram as a file.
import type { Leaf } from "../tree/leaves";
import { wrap } from "../tree/wrapping";
import type { Node, Span } from "../types";
import { columnOf, FONT, LINE, openingsOf } from "./columns";
import { layOut, MARGIN } from "./layout";
import { heightOf, Leaves } from "./Leaves";
import { labelWidth, Links, type Naming } from "./Links";
import { FONTS, INK } from "./svg";

export interface Subject extends Naming {
  title: string;
  leaves: Leaf[];
  nodes: Node[];
  /** Each a leaf, or a folded node. */
  rows: Span[];
}

export const layoutOf = ({ nodes, rows, leaves, nameOf }: Subject, isShortened: boolean) =>
  layOut(
    nodes,
    rows.map((row) => columnOf(row, leaves, isShortened)),
    ({ relation }) => labelWidth(nameOf(relation)),
  );

export function Picture(subject: Subject) {
  const { title, nameOf, colourOf } = subject;
  const openings = openingsOf(subject.leaves);
  const layout = layoutOf(subject, false);
  const { width, floor } = layout;
  const heading = title ? wrap(title, (width - 2 * MARGIN) / FONT) : [];
  const top = heading.length && LINE * heading.length + MARGIN / 2;
  const height = top + floor + heightOf(layout);
  return (
    <svg {...{ width, height, viewBox: `0 0 ${width} ${height}` }} fontFamily={FONTS} xmlLang="zh">
      <title>{title}</title>
      <rect {...{ width, height }} fill="white" />
      {heading.map((line, at) => (
        <text key={at} x={MARGIN} y={LINE * at + 26} fontSize={FONT} fontWeight="bold" fill={INK}>
          {line}
        </text>
      ))}
      <g transform={`translate(0 ${top})`}>
        <Links {...{ layout, nameOf, colourOf }} />
      </g>
      <g transform={`translate(0 ${top + floor})`}>
        <Leaves {...{ layout, openings }} height={heightOf(layout)} />
      </g>
    </svg>
  );
}
