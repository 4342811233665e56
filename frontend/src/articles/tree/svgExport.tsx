// The tree beside its text, as an SVG file that needs no style sheet and no script.
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

import { characters } from "../../ui/offsets";
import { withNuclei } from "../NodeLabel";
import type { Article, Node } from "../types";
import { Edges } from "./Edges";
import { columns, place } from "./layout";
import { wrap } from "./wrapping";

const [FONT, LINE, PER_LINE, PADDING, GAP, NUMBER] = [14, 22, 45, 8, 28, 40];
const [INK, TONE, FRAME] = ["#1f2a2c", "#47565a", "#c5ccca"];
const FULL_WIDTH = /[^\u0020-\u024f]/;

/** They fit even if every character is full width. */
const linesOf = (text: string) => wrap(text, PER_LINE);
const widthOf = (name: string) =>
  characters(name).reduce((sum, one) => sum + (FULL_WIDTH.test(one) ? 13 : 7), 0);

interface Props {
  article: Article;
  nodes: Node[];
  nameOf: (relation: Node["relation"]) => string;
}

function Picture({ article, nodes, nameOf }: Props) {
  const grid = columns(nodes, article.paragraphs.length, 170);
  const title = linesOf(article.title);
  const rows: { top: number; bottom: number; lines: string[] }[] = [];
  for (const lines of article.paragraphs.map(linesOf)) {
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
      fontFamily="'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"
      xmlLang="zh"
      xmlSpace="preserve"
    >
      <title>{article.title}</title>
      <rect {...{ width, height }} fill="white" />
      <g fontWeight="bold">{write(title, grid.width, GAP / 2)}</g>
      {rows.map(({ top, bottom, lines }, at) => (
        <g key={at} transform={`translate(${grid.width} ${top})`}>
          <rect width={box} height={bottom - top} rx={6} fill="none" stroke={FRAME} />
          <g fontWeight="bold">{write([`${at + 1}`], PADDING, PADDING)}</g>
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

export function savePicture(name: string, props: Props): void {
  const holder = document.createElement("div");
  const root = createRoot(holder);
  flushSync(() => root.render(<Picture {...props} />));
  const svg = new XMLSerializer().serializeToString(holder.children[0]);
  root.unmount();
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.svg` }).click();
  URL.revokeObjectURL(href);
}
