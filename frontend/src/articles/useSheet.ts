import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";

import type { Bookmark } from "./bookmark";
import type { Row } from "./tree/layout";
import type { Leaf } from "./tree/leaves";
import { edgesOf, leafAt } from "./tree/places";
import type { Span } from "./types";

/** Scrolling by less than this draws nothing anew. */
const STEP = 40;
/** So many pixels of a row must show for it to count as in view. */
const SLIVER = 12;

/** Per leaf, where the browser has put its row. Leaves that are not shown have none. */
function measure(sheet: HTMLElement): Row[] {
  const boxes = new Array<Row>(Number(sheet.dataset.first) - 1);
  for (const row of sheet.querySelectorAll<HTMLElement>(":scope > .paragraph")) {
    const first = boxes.length;
    const top = row.offsetTop;
    boxes.length = first + Number(row.dataset.count);
    boxes.fill({ top, bottom: top + row.offsetHeight }, first);
  }
  return boxes;
}

const sameBoxes = (a: Row[], b: Row[]) =>
  a.length === b.length &&
  a.findIndex((box, at) => box?.top !== b[at]?.top || box?.bottom !== b[at]?.bottom) < 0;

interface Options {
  leaves: Leaf[];
  cursor?: Span;
  bookmark?: Bookmark;
  followsScroll: boolean;
}

/**
 * Where a sheet's rows are, and which stretch of it is in view. `layout` changes whenever its rows
 * may have moved. They are then measured before the browser paints.
 */
export function useSheet(layout: string, { leaves, cursor, bookmark, followsScroll }: Options) {
  const scroller = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const measured = useRef<Row[]>([]);
  const [boxes, setBoxes] = useState<Row[]>([]);
  const [width, setWidth] = useState(window.innerWidth);
  const [view, setView] = useState<Row>({ top: 0, bottom: window.innerHeight });

  function remeasure() {
    if (!sheet.current || !scroller.current) return;
    const now = (measured.current = measure(sheet.current));
    setBoxes((last) => (sameBoxes(last, now) ? last : now));
    setWidth(scroller.current.offsetWidth);
  }
  function look() {
    if (!scroller.current) return;
    const top = Math.round(scroller.current.scrollTop / STEP) * STEP;
    const bottom = top + scroller.current.clientHeight;
    setView((last) => (last.top === top && last.bottom === bottom ? last : { top, bottom }));
  }
  useLayoutEffect(remeasure, [layout, width]);
  useEffect(() => {
    const observer = new ResizeObserver(() => {
      remeasure();
      look();
    });
    for (const { current } of [scroller, sheet]) if (current) observer.observe(current);
    return () => observer.disconnect();
  }, []);

  /** The cursor's element, and how many pixels lie between it and the view. */
  function findCursor(port: HTMLElement) {
    const element = port.querySelector("[data-cursor]");
    if (!element) return;
    const [box, seen] = [element.getBoundingClientRect(), port.getBoundingClientRect()];
    const distance = Math.max(seen.top - box.bottom, box.top - seen.bottom);
    return { element, distance, fits: box.height < seen.height };
  }
  function mark() {
    const [port, rows] = [scroller.current, measured.current];
    const at = port ? rows.findIndex((row) => row?.bottom > port.scrollTop + SLIVER) : -1;
    if (!port || at < 0) return;
    bookmark?.set({
      offset: edgesOf(leaves)[at],
      below: rows[at].top - port.scrollTop,
      isAway: (findCursor(port)?.distance ?? 0) > 0,
    });
  }
  /** What was in view stays. Then the next row comes just into view, and a far one to the middle. */
  const settle = useEffectEvent(() => {
    const port = scroller.current;
    if (!port || !boxes.length || !sameBoxes(boxes, measured.current)) return;
    const { offset = 0, below, isAway } = bookmark?.position ?? {};
    const row = boxes[leafAt(leaves, offset) - 1];
    if (row && (offset || below !== undefined)) port.scrollTo({ top: row.top - (below ?? 0) });
    const found = isAway ? undefined : findCursor(port);
    const isFar = found?.fits && found.distance > port.clientHeight / 4;
    found?.element.scrollIntoView({ block: isFar ? "center" : "nearest" });
    look();
    mark();
  });
  const picked = bookmark && cursor; // a new object whenever it is selected again
  useLayoutEffect(() => settle(), [layout, boxes, picked]);

  function onScroll() {
    if (followsScroll) look();
    mark();
  }
  return { scroller, sheet, boxes, view, width, onScroll };
}
