import { useEffect, useLayoutEffect, useRef, useState } from "react";

import type { Row } from "./tree/layout";

/** Scrolling by less than this draws nothing anew. */
const STEP = 40;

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

/**
 * Where a sheet's rows are, and which stretch of it is in view. `layout` changes whenever its rows
 * may have moved. They are then measured before the browser paints.
 */
export function useSheet(layout: string, { followsScroll }: { followsScroll: boolean }) {
  const scroller = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const [boxes, setBoxes] = useState<Row[]>([]);
  const [view, setView] = useState<Row>({ top: 0, bottom: window.innerHeight });

  function remeasure() {
    const now = sheet.current ? measure(sheet.current) : [];
    setBoxes((last) => (sameBoxes(last, now) ? last : now));
  }
  function look() {
    if (!scroller.current) return;
    const top = Math.round(scroller.current.scrollTop / STEP) * STEP;
    const bottom = top + scroller.current.clientHeight;
    setView((last) => (last.top === top && last.bottom === bottom ? last : { top, bottom }));
  }
  useLayoutEffect(remeasure, [layout]);
  useEffect(() => {
    const observer = new ResizeObserver(() => {
      remeasure();
      look();
    });
    for (const { current } of [scroller, sheet]) if (current) observer.observe(current);
    return () => observer.disconnect();
  }, []);

  // The next row comes just into view, and a far one to the middle.
  useLayoutEffect(() => {
    const cursor = sheet.current?.querySelector("[data-cursor]");
    if (!cursor || !scroller.current) return;
    const [box, port] = [cursor.getBoundingClientRect(), scroller.current.getBoundingClientRect()];
    const isFar = Math.max(port.top - box.bottom, box.top - port.bottom) > port.height / 4;
    cursor.scrollIntoView({ block: isFar && box.height < port.height ? "center" : "nearest" });
    look();
  }, [layout, boxes]);

  return { scroller, sheet, boxes, view, onScroll: followsScroll ? look : undefined };
}
