import {
  type ComponentProps,
  Fragment,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";

import { useLocale } from "./strings";
import { type Drawn, Edges } from "./tree/Edges";
import { columns, type Grid, place, type Row } from "./tree/layout";
import { holds, pieces, same, show, spanOf } from "./tree/spans";
import type { Article, Span } from "./types";

interface Props<B> {
  article: Article;
  branches: B[];
  /** A second tree, mirrored, on the right. */
  facing?: B[];
  label: (branch: B) => ReactNode;
  /** Each a paragraph, or a branch that is folded into one row. By default, every paragraph. */
  rows?: Span[];
  /** Cuts each paragraph but the cursor's to two lines. */
  isCompact?: boolean;
  /** Paragraphs to mark as selected. */
  selected?: Span;
  /** The row or branch to keep in view. */
  cursor?: Span;
  /** Paragraphs to leave bright while the others fade. */
  focus?: Span;
  onPick?: (span: Span, event: MouseEvent) => void;
  rowProps?: (span: Span) => ComponentProps<"div">;
  handleProps?: (span: Span) => ComponentProps<"button">;
  inGap?: (gap: number) => ReactNode;
  underRow?: (span: Span) => ReactNode;
  /** What stands above the article. */
  children?: ReactNode;
}

/** An article's paragraphs, with a tree to their left. */
export function ParagraphTree<B extends Drawn>(props: Props<B>) {
  const { article, branches, facing, label, selected, cursor, focus, onPick, inGap, underRow } =
    props;
  const { t, isChinese } = useLocale();
  const size = article.paragraphs.length;
  const { rows = pieces([], [1, size]) } = props;
  const { sheet, boxes } = useBoxes(rows.join(" "));
  const open = branches.filter((branch) => !rows.some((row) => holds(row, spanOf(branch))));
  const gridOf = (tree: B[]) => columns(tree, size, isChinese ? 112 : 150, Boolean(facing));
  const [grid, facingGrid] = [gridOf(open), gridOf(facing ?? [])];
  const Handle = onPick ? "button" : "span";
  const isCursor = (span: Span) => (cursor && same(span, cursor)) || undefined;

  function draw(tree: B[], grid: Grid) {
    const placed = boxes.length ? place(tree, boxes, grid) : [];
    return (
      <>
        <svg className="edges" aria-hidden>
          <Edges placed={placed} grid={grid} />
        </svg>
        {placed.map(({ branch, x, y }) => (
          <div
            key={spanOf(branch).join()}
            className="label"
            data-tone={branch.tone}
            data-cursor={isCursor(spanOf(branch))}
            style={{ left: x - grid.overhang, top: y }}
          >
            {label(branch)}
          </div>
        ))}
      </>
    );
  }

  const where = cursor?.join();
  useEffect(() => {
    sheet.current?.querySelector("[data-cursor]")?.scrollIntoView({ block: "nearest" });
  }, [sheet, where, boxes]);

  return (
    <div className="sheet-scroller" tabIndex={0} role="region" aria-label={t("article.text")}>
      {props.children}
      <div
        className="sheet"
        ref={sheet}
        style={{ paddingLeft: grid.width, paddingRight: facing && facingGrid.width }}
        data-compact={props.isCompact || undefined}
      >
        <header className="user-text" lang="zh">
          {article.title && <h2>{article.title}</h2>}
          {article.dateline && <p>{article.dateline}</p>}
        </header>
        {rows.map((row) => {
          const [first, last] = row;
          const isSelected = selected !== undefined && holds(selected, row);
          return (
            <Fragment key={first}>
              {first > 1 && <div className="gap">{inGap?.(first - 1)}</div>}
              <div
                className="paragraph"
                data-count={last - first + 1}
                data-cursor={isCursor(row)}
                data-selected={isSelected || undefined}
                data-faded={(focus && !holds(focus, row)) || undefined}
                data-pickable={onPick && true}
                onClick={(event) => onPick?.(row, event)}
                // Shift extends the range of paragraphs, and must not select their text too.
                onMouseDown={(event) => onPick && event.shiftKey && event.preventDefault()}
                {...props.rowProps?.(row)}
              >
                <Handle
                  className="number"
                  aria-label={
                    onPick &&
                    t(first < last ? "article.paragraphs" : "article.paragraph", {
                      span: show(row),
                    })
                  }
                  aria-pressed={onPick && isSelected}
                  {...props.handleProps?.(row)}
                >
                  {show(row)}
                </Handle>
                <div>
                  <p className="user-text" lang="zh">
                    {article.paragraphs[first - 1]}
                  </p>
                  {underRow?.(row)}
                </div>
              </div>
            </Fragment>
          );
        })}
        {draw(open, grid)}
        {facing && <div className="facing">{draw(facing, facingGrid)}</div>}
      </div>
    </div>
  );
}

/** Per paragraph, where the browser has put its row. `rows` changes when the rows do. */
function useBoxes(rows: string) {
  const sheet = useRef<HTMLDivElement>(null);
  const [boxes, setBoxes] = useState<Row[]>([]);
  useLayoutEffect(() => {
    const shown = [...(sheet.current?.querySelectorAll<HTMLElement>(".paragraph") ?? [])];
    const observer = new ResizeObserver(() =>
      setBoxes(
        shown.flatMap(({ offsetTop: top, offsetHeight, dataset }) =>
          Array<Row>(Number(dataset.count)).fill({ top, bottom: top + offsetHeight }),
        ),
      ),
    );
    for (const element of [sheet.current, ...shown]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [rows]);
  return { sheet, boxes };
}
