import { type MouseEvent, useMemo, useState } from "react";

import { slice } from "../ui/offsets";
import { useLocale } from "./strings";
import { type Leaf, textOf } from "./tree/leaves";
import { bandsOf, type Mark, outlineOf } from "./tree/overview";
import type { Branch } from "./tree/spans";
import type { Span } from "./types";

const [WIDTH, TREE, BAR] = [64, 44, 16];

interface Props<M> {
  leaves: Leaf[];
  branches: Branch[];
  /** A click on a band of marks leads to its first. */
  marks: M[];
  /** What so many marks are, in words. */
  describe: (count: number) => string;
  inView?: Span;
  selected?: Span;
  focus?: Span;
  onLeaf: (leaf: number) => void;
  onMark: (mark: M) => void;
}

/** The whole tree in a strip: what is in view, what is selected, and where the marks lie. */
export function Overview<M extends Mark>(props: Props<M>) {
  const { leaves, branches, marks, inView, selected, focus } = props;
  const { t } = useLocale();
  const size = leaves.length;
  const outline = useMemo(() => outlineOf(branches, size, TREE), [branches, size]);
  const bands = useMemo(() => bandsOf(marks, size), [marks, size]);
  const [pointed, setPointed] = useState<{ y: number; isOnBars: boolean }>();

  function pointOf({ currentTarget, clientX, clientY }: MouseEvent) {
    const { left, top, height } = currentTarget.getBoundingClientRect();
    return { y: ((clientY - top) / height) * size, isOnBars: clientX - left > TREE };
  }
  const targetOf = ({ y, isOnBars }: NonNullable<typeof pointed>) => ({
    leaf: Math.min(Math.max(Math.ceil(y), 1), size),
    band: bands.find(({ top, height }) => isOnBars && top <= y && y < top + height),
  });
  function go(event: MouseEvent) {
    const { leaf, band } = targetOf(pointOf(event));
    if (band) props.onMark(band.marks[0]);
    else props.onLeaf(leaf);
  }
  const stripe = (name: string, [first, last]: Span, width = WIDTH) => (
    <rect className={name} y={first - 1} width={width} height={last - first + 1} />
  );
  const target = pointed && targetOf(pointed);
  return (
    <div className="overview">
      <svg
        role="img"
        aria-label={`${t("overview.title")}: ${props.describe(marks.length)}`}
        viewBox={`0 0 ${WIDTH} ${size}`}
        preserveAspectRatio="none"
        onClick={go}
        onMouseMove={(event) => setPointed(pointOf(event))}
        onMouseLeave={() => setPointed(undefined)}
      >
        {inView && stripe("in-view", inView)}
        <path d={outline} />
        {bands.map(({ top, height, share }) => (
          <rect
            key={top}
            className="marks"
            x={TREE + 2}
            y={top + 0.35 * height}
            width={BAR * share}
            height={0.3 * height}
          />
        ))}
        {focus && stripe("outside", [1, focus[0] - 1])}
        {focus && stripe("outside", [focus[1] + 1, size])}
        {selected && stripe("selected", selected, 3)}
      </svg>
      {target && (
        <p className="user-text" style={{ top: `${(100 * target.leaf) / size}%` }}>
          <b>{target.band ? props.describe(target.band.marks.length) : target.leaf}</b>{" "}
          <span lang="zh">
            {slice(textOf(leaves, [target.leaf, Math.min(target.leaf + 2, size)]), 0, 24)}
          </span>
        </p>
      )}
    </div>
  );
}
