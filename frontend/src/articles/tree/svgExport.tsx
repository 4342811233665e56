// The tree beside its text, as a file.
import { openingsOf } from "../diagram/columns";
import { FONTS, FRAME, INK, saveSvg, TONE, widthOf } from "../diagram/svg";
import { withNuclei } from "../NodeLabel";
import type { Article, Node, Span } from "../types";
import { Edges } from "./Edges";
import { columns, place } from "./layout";
import { type Leaf, leavesOf } from "./leaves";
import { holds, show, spanOf } from "./spans";
import { wrap } from "./wrapping";

const [FONT, LINE, PER_LINE, PADDING, GAP, NUMBER] = [14, 22, 45, 8, 28, 48];

/** They fit even if every character is full width. */
const linesOf = (text: string) => wrap(text, PER_LINE);

interface Props {
  article: Article;
  /** By default, the paragraphs. */
  leaves?: Leaf[];
  nodes: Node[];
  /** One subtree, to draw alone. */
  within?: Span;
  nameOf: (relation: Node["relation"]) => string;
}

function Picture({ article, leaves = leavesOf(article), nodes: all, within, nameOf }: Props) {
  const before = (within?.[0] ?? 1) - 1;
  const texts = leaves.slice(before, within?.[1]).map(({ text }) => text);
  const openings = openingsOf(leaves);
  // These count from the first leaf that is drawn.
  const nodes = all
    .filter((node) => !within || holds(within, spanOf(node)))
    .map((node) => ({
      ...node,
      children: node.children.map((child) => child.map((end) => end - before)),
    }));
  const grid = columns(nodes, texts.length, 170);
  const title = linesOf(article.title);
  const rows: { top: number; bottom: number; lines: string[] }[] = [];
  for (const lines of texts.map(linesOf)) {
    const top = (rows.at(-1)?.bottom ?? LINE * title.length) + GAP;
    rows.push({ top, bottom: top + LINE * lines.length + 2 * PADDING, lines });
  }
  const placed = place(nodes.map(withNuclei), rows, grid);
  const box = NUMBER + FONT * PER_LINE + PADDING;
  const [width, height] = [grid.width + box + GAP, rows[rows.length - 1].bottom + GAP];
  const write = (lines: string[], x: number, top: number) =>
    lines.map((line, at) => (
      <text key={at} x={x} y={top + LINE * at + 16}>
        {line}
      </text>
    ));
  return (
    <svg
      {...{ width, height, viewBox: `0 0 ${width} ${height}`, fontSize: FONT, fill: INK }}
      fontFamily={FONTS}
      xmlLang="zh"
      xmlSpace="preserve"
    >
      <title>{article.title}</title>
      <rect {...{ width, height }} fill="white" />
      <g fontWeight="bold">{write(title, grid.width, GAP / 2)}</g>
      {rows.map(({ top, bottom, lines }, at) => (
        <g key={at} transform={`translate(${grid.width} ${top})`}>
          <rect width={box} height={bottom - top} rx={6} fill="none" stroke={FRAME} />
          <g fontWeight="bold">{write([`${before + at + 1}`], PADDING, PADDING)}</g>
          {openings.has(before + at + 1) && (
            <text x={box} y={-5} fontSize={11} fill={TONE} textAnchor="end">
              {`¶${openings.get(before + at + 1)}`}
            </text>
          )}
          {write(lines, NUMBER, PADDING)}
        </g>
      ))}
      <g stroke={TONE} fill={TONE}>
        <Edges placed={placed} grid={grid} />
      </g>
      {placed.map(({ branch, x, y }) => {
        const name = nameOf(branch.relation);
        const wide = 2 * PADDING + widthOf(name);
        return (
          <g key={y} transform={`translate(${x - grid.overhang} ${y})`}>
            <rect y={-11} width={wide} height={22} rx={6} fill="white" stroke={TONE} />
            <text x={wide / 2} y={4.5} fontSize={13} textAnchor="middle">
              {name}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

export const savePicture = (name: string, props: Props) =>
  saveSvg(props.within ? `${name} ${show(props.within)}` : name, <Picture {...props} />);
