import { type MouseEvent, useEffectEvent, useLayoutEffect, useRef, useState } from "react";

import type { Bookmark } from "../bookmark";
import { useLocale as useArticleLocale } from "../strings";
import { leafAt, placeOf } from "../tree/places";
import { holds, same, show, spanOf } from "../tree/spans";
import type { Node, Span } from "../types";
import { openingsOf, type TextColumn } from "./columns";
import { type Area, clip, labelX, type Layout, LEVEL } from "./layout";
import { heightOf, Leaves } from "./Leaves";
import { Links, type Marks } from "./Links";
import type { Subject } from "./Picture";
import { useLocale } from "./strings";

/** Drawn beyond the view, so that scrolling uncovers no blank. */
const BEYOND = 500;

export interface Picking {
  selected?: Span;
  /** The leaf or node to keep in view. */
  cursor?: Span;
  /** While the keys choose where to split: the gap that Enter would take. */
  aimedGap?: number;
  bookmark: Bookmark;
  marksOf?: (node: Node) => Marks;
  onPick: (span: Span, event: MouseEvent) => void;
}

interface Props extends Picking {
  subject: Subject;
  layout: Layout<TextColumn>;
  zoom: number;
}

/** The part of the diagram that is in view. The row of text stays while the levels scroll. */
export function Canvas(props: Props) {
  const { subject, layout, zoom, selected, cursor, aimedGap, bookmark, marksOf, onPick } = props;
  const { nameOf, colourOf, leaves } = subject;
  const openings = openingsOf(leaves);
  const { t } = useLocale();
  const { t: inArticle } = useArticleLocale();
  const { width, floor } = layout;
  const height = heightOf(layout);
  const scroller = useRef<HTMLDivElement>(null);
  const [area, setArea] = useState<Area>({ left: 0, right: 0, top: 0, bottom: 0 });
  const isSticky = (viewHeight: number) => height < viewHeight / 2;
  const gapAt = layout.leaves.findIndex(({ bar }) => bar.span[1] === aimedGap);
  const aimedX =
    gapAt < 0
      ? undefined
      : (layout.leaves[gapAt].bar.right + layout.leaves[gapAt + 1].bar.left) / 2;

  const rowOf = (number: number) =>
    layout.leaves.find(({ bar }) => holds(bar.span, [number, number]));
  const link = cursor && layout.links.find(({ bar }) => same(bar.span, cursor));
  const leaf = cursor && rowOf(cursor[0]);

  function measure() {
    if (!scroller.current) return;
    const seen = areaOf(scroller.current, zoom);
    setArea(seen);
    const { bar } = layout.leaves.find(({ bar }) => seen.left < bar.x) ?? layout.leaves[0];
    const cursorBar = (link ?? leaf)?.bar;
    const isAway =
      cursorBar !== undefined && (cursorBar.right < seen.left || seen.right < cursorBar.left);
    bookmark.set({ offset: placeOf(leaves, bar.span)[0], isAway });
  }
  const remeasure = useEffectEvent(measure);
  const open = useEffectEvent(() => {
    const first = rowOf(leafAt(leaves, bookmark.position.offset));
    const left = first && first !== layout.leaves[0] ? first.bar.left : 0;
    scroller.current?.scrollTo({ left, top: scroller.current.scrollHeight });
  });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => remeasure());
    if (scroller.current) observer.observe(scroller.current);
    open();
    return () => observer.disconnect();
  }, []);

  /** Zooming keeps the middle of the view's lower edge where it was. */
  const keepPlace = useEffectEvent(() => {
    const view = scroller.current;
    if (!view || !area.right) return;
    const left = (zoom * (area.left + area.right) - view.clientWidth) / 2;
    view.scrollTo({ left, top: zoom * area.bottom - view.clientHeight });
    measure();
  });
  useLayoutEffect(() => keepPlace(), [zoom]);

  const reveal = useEffectEvent(() => {
    const view = scroller.current;
    if (!view || bookmark.position.isAway) return measure();
    const seen = areaOf(view, zoom);
    const x = aimedX ?? (link ? labelX(link, seen) : leaf?.bar.x);
    const reach = (link?.labelWidth ?? leaf?.column.width ?? 0) / 2;
    if (x !== undefined && (x - reach < seen.left || seen.right < x + reach)) {
      view.scrollLeft = zoom * (aimedX ?? (link ? labelX(link) : x)) - view.clientWidth / 2;
    }
    const covered = isSticky(seen.bottom - seen.top) ? height : 0;
    const y = link ? link.bar.ownY : floor - LEVEL;
    if (leaf && (y < seen.top || seen.bottom - covered < y + LEVEL)) {
      view.scrollTop = zoom * y - view.clientHeight / 3;
    }
    measure();
  });
  useLayoutEffect(() => reveal(), [cursor, aimedGap, floor]);

  const shown = clip(layout, {
    left: area.left - BEYOND,
    right: area.right + BEYOND,
    top: area.top - BEYOND,
    bottom: area.bottom + BEYOND,
  });
  const pickable = (span: Span, isPressed: boolean, label: string) => ({
    role: "button",
    children: <title>{label}</title>,
    "aria-pressed": isPressed,
    onClick: (event: MouseEvent) => onPick(span, event),
  });
  function nodeProps(node: Node) {
    const span = spanOf(node);
    const marks = marksOf?.(node) ?? {};
    const marked = (["pinned", "doubtful", "changed"] as const).filter((mark) => marks[mark]);
    const label = [
      inArticle("article.node", { span: show(span), relation: nameOf(node.relation) }),
      ...marked.map((mark) => inArticle(`article.marks.${mark}`)),
    ].join(", ");
    const isPressed = selected !== undefined && same(selected, span);
    return { ...pickable(span, isPressed, label), "data-marks": marked.join(" ") };
  }
  const leafProps = (span: Span) => ({
    ...pickable(
      span,
      selected !== undefined && holds(selected, span),
      `${show(span)}: ${leaves[span[0] - 1].text}`,
    ),
    className: "leaf",
  });
  const sized = (top: number, height: number) => ({
    viewBox: `0 ${top} ${width} ${height}`,
    width: zoom * width,
    height: zoom * height,
  });
  return (
    <div
      className="canvas"
      ref={scroller}
      onScroll={measure}
      // Shift extends the range, and must not select the text too.
      onMouseDown={(event) => event.shiftKey && event.preventDefault()}
      tabIndex={0}
      role="region"
      aria-label={t("diagram.title")}
    >
      <svg {...sized(0, floor - 1)} className="levels">
        <Links layout={shown} {...{ area, nameOf, colourOf, marksOf, nodeProps }} />
      </svg>
      <svg
        {...sized(-1, height)}
        className="leaves"
        lang="zh"
        data-sticky={isSticky(area.bottom - area.top) || undefined}
      >
        <Leaves layout={shown} {...{ height, openings, leafProps }} />
        {aimedX !== undefined && <path d={`M${aimedX},0V${height}`} className="aim" />}
      </svg>
    </div>
  );
}

function areaOf(view: HTMLElement, zoom: number): Area {
  const [left, top] = [view.scrollLeft / zoom, view.scrollTop / zoom];
  return {
    left,
    top,
    right: left + view.clientWidth / zoom,
    bottom: top + view.clientHeight / zoom,
  };
}
