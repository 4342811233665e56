// The whole tree at a glance. One unit of height is one leaf.
import type { Span } from "../types";
import { columns, place } from "./layout";
import { type Branch, spanOf } from "./spans";

const [FINEST, BANDS] = [80, 60]; // the smallest node and the band, as parts of the height

/** An SVG path of the larger nodes, `width` wide. */
export function outlineOf(branches: Branch[], size: number, width: number): string {
  const large = branches.filter((one) => spanOf(one)[1] - spanOf(one)[0] >= size / FINEST);
  const rows = Array.from({ length: size }, (_, top) => ({ top, bottom: top + 1 }));
  const grid = columns(large, size, 30);
  const scaled = (x: number) => ((x * width) / grid.width).toFixed(1);
  return place(large, rows, grid)
    .flatMap(({ x, y, ends }) => ends.map((end) => `M${scaled(x)},${y}V${end.y}H${scaled(end.x)}`))
    .join("");
}

/** Something that wants a look, such as a doubt. It lies at a gap, and leads to a span. */
export interface Mark {
  gap: number;
  span: Span;
}

/** The marks in bands of equal height, in their order. `share` is of the fullest band's count. */
export function bandsOf<M extends Mark>(marks: M[], size: number) {
  const height = size / Math.min(size, BANDS);
  const bands = new Map<number, M[]>();
  for (const mark of marks) {
    const at = Math.floor((mark.gap - 0.5) / height);
    bands.set(at, [...(bands.get(at) ?? []), mark]);
  }
  const most = Math.max(...[...bands.values()].map(({ length }) => length));
  return [...bands].map(([at, held]) => ({
    top: at * height + 0.5,
    height,
    marks: held,
    share: held.length / most,
  }));
}
