import { IconHelpTriangleFilled, IconPinFilled } from "@tabler/icons-react";
import type { ComponentProps } from "react";

import { isNucleus } from "../tree/edits";
import { show } from "../tree/spans";
import type { Node } from "../types";
import { type Area, type Bar, labelX, type Layout, type Link } from "./layout";
import { INK, TONE, widthOf } from "./svg";

/** From a bar down to where the lines under its number begin. */
export const NUMBER = 19;
const [RISE, BEND, BESIDE, LABEL] = [21, 36, 9, 20];

export interface Naming {
  nameOf: (relation: string) => string;
  colourOf: (relation: string) => string | undefined;
}

export type Marks = Partial<Record<"pinned" | "doubtful" | "changed", boolean>>;

export const labelWidth = (name: string) => widthOf(name) + 14;

interface Props extends Naming {
  layout: Layout;
  /** What is in view. */
  area?: Area;
  marksOf?: (node: Node) => Marks;
  nodeProps?: (node: Node) => ComponentProps<"g">;
}

/** Each node's bar and number, and the arc or fan between its children. */
export function Links({ layout, area, nameOf, colourOf, marksOf, nodeProps }: Props) {
  return layout.links.map((link) => {
    const { node, bar, children, labelWidth: width } = link;
    const colour = colourOf(node.relation) ?? TONE;
    const { pinned, doubtful } = marksOf?.(node) ?? {};
    const raised = children.filter(({ y, ownY }) => y < ownY && ownY === layout.floor);
    const { children: title, ...given } = nodeProps?.(node) ?? {};
    return (
      <g key={bar.span.join()} fill="none" stroke={TONE} {...given}>
        {title}
        <SpanBar {...bar} />
        {raised.map(({ left, right, x, y, ownY }) => (
          <g key={x}>
            <path d={`M${left},${y}H${right}`} strokeWidth={2} />
            <path d={`M${x},${y}V${ownY}`} strokeDasharray="1 4" strokeLinecap="round" />
          </g>
        ))}
        <Lines link={link} colour={colour} />
        <g transform={`translate(${labelX(link, area)} ${children[0].y - RISE})`} className="name">
          <rect
            {...{ x: -width / 2, y: -LABEL / 2, width, height: LABEL, rx: 5 }}
            fill="white"
            stroke={colour}
          />
          <text y={4.5} fontSize={13} textAnchor="middle" fill={INK} stroke="none">
            {nameOf(node.relation)}
          </text>
          {pinned && <IconPinFilled x={-width / 2 - 6} y={-18} size={14} color={INK} />}
          {doubtful && (
            <IconHelpTriangleFilled x={width / 2 - 7} y={-19} size={15} className="doubt" />
          )}
        </g>
      </g>
    );
  });
}

export function SpanBar({ span, left, right, x, y }: Omit<Bar, "ownY">) {
  return (
    <g className="span">
      <path d={`M${left},${y}H${right}`} stroke={TONE} strokeWidth={2} />
      <text x={x} y={y + 15} fontSize={12} textAnchor="middle" fill={TONE} stroke="none">
        {show(span)}
      </text>
    </g>
  );
}

/** A stem to the nucleus and an arc from its satellite, or a fan to several nuclei. */
function Lines({ link: { node, bar, children }, colour }: { link: Link; colour: string }) {
  const [satellite] = children.filter((_, at) => !isNucleus(node, at));
  const { y } = children[0];
  const stem = (to: number) => `M${bar.x},${bar.y + NUMBER}V${to}`;
  if (!satellite) {
    const apex = bar.ownY + NUMBER;
    const fan = children.map(({ x }) => `M${bar.x},${apex}L${x},${y}`).join("");
    return (
      <>
        <path d={stem(apex)} />
        <path d={fan} className="fan" stroke={colour} strokeWidth={1.5} />
      </>
    );
  }
  const way = Math.sign(bar.x - satellite.x);
  const [from, to, top] = [satellite.x, bar.x - way * BESIDE, y - RISE];
  const bend = way * Math.min(BEND, Math.abs(to - from) / 3);
  return (
    <>
      <path d={stem(y)} />
      <g className="arc" stroke={colour}>
        <path
          d={`M${from},${y}Q${from},${top} ${from + bend},${top}H${to - bend}Q${to},${top} ${to},${y - 7}`}
          strokeWidth={1.5}
        />
        <path d={`M${to},${y - 1}l-4,-8h8z`} fill={colour} stroke="none" />
      </g>
    </>
  );
}
