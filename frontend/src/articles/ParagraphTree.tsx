import { type ComponentProps, type MouseEvent, type ReactNode, use, useMemo } from "react";

import type { Bookmark } from "./bookmark";
import { type Dress, SheetRow } from "./SheetRow";
import { useLocale } from "./strings";
import { type Drawn, Edges } from "./tree/Edges";
import { columns, type Grid, place, type Placed, type Row } from "./tree/layout";
import { type Leaf, leavesOf, textOf } from "./tree/leaves";
import { placeOf } from "./tree/places";
import { cover, holds, pieces, same, show, spanOf } from "./tree/spans";
import type { Article, Span } from "./types";
import { UnitContext } from "./unit";
import { useSheet } from "./useSheet";

/** With more rows than this, only those within MARGIN of the view have their tree and buttons. */
const [MANY_ROWS, MARGIN] = [60, 300];
/** In a narrower view, labels reach into the gaps between the rows. */
const NARROW = 600;
const UNMEASURED: Row = { top: -Infinity, bottom: -Infinity };

interface Props<B> {
  article: Article;
  /** By default, the article's paragraphs. */
  leaves?: Leaf[];
  branches: B[];
  /** A second tree, mirrored, on the right. */
  facing?: B[];
  label: (branch: B) => ReactNode;
  /** Each a leaf, or a branch that is folded into one row. By default, every leaf. */
  rows?: Span[];
  /** Cuts each row but the cursor's to two lines. */
  isCompact?: boolean;
  /** Leaves to mark as selected. */
  selected?: Span;
  /** The row or branch to keep in view. */
  cursor?: Span;
  /** Leaves to leave bright while the others fade. */
  focus?: Span;
  onPick?: (span: Span, event: MouseEvent) => void;
  rowProps?: (span: Span) => ComponentProps<"div">;
  handleProps?: (span: Span) => ComponentProps<"button">;
  inGap?: (gap: number) => ReactNode;
  /** Between segments: whether what stands in a gap needs a line of its own. */
  isRoomy?: (gap: number) => boolean;
  /** A gap that is filled even while it is out of view. */
  keptGap?: number;
  /** A row's text, with something in it that takes no room. */
  inRow?: (span: Span) => ReactNode;
  /** At the end of a folded row of segments. */
  inFold?: (span: Span) => ReactNode;
  underRow?: (span: Span) => ReactNode;
  /** What stands left of the sheet, given the leaves that are in view. */
  beside?: (inView: Span) => ReactNode;
  /** What stands above the article. */
  children?: ReactNode;
  footer?: ReactNode;
  bookmark?: Bookmark;
}

/** The branches that lie among the rows, and are not folded into one. */
function openAmong<B extends Drawn>(branches: B[], rows: Span[]): B[] {
  const ends = new Set(rows.slice(0, -1).map(([, last]) => last));
  const shown = cover(rows);
  return branches.filter((one) => ends.has(one.children[0][1]) && holds(shown, spanOf(one)));
}

/** An article's paragraphs or segments, with a tree to their left. */
export function ParagraphTree<B extends Drawn>(props: Props<B>) {
  const { article, branches, facing, label, selected, cursor, focus, onPick, isCompact } = props;
  const { t, isChinese } = useLocale();
  const isSegmented = use(UnitContext) !== "paragraph";
  const leaves = useMemo(() => props.leaves ?? leavesOf(article), [props.leaves, article]);
  const size = leaves.length;
  const rows = useMemo(() => props.rows ?? pieces([], [1, size]), [props.rows, size]);
  const plain = useMemo(
    () =>
      rows.map((row) => ({
        key: placeOf(leaves, row)[0],
        text: isSegmented ? textOf(leaves, row) : leaves[row[0] - 1].text,
      })),
    [rows, leaves, isSegmented],
  );
  const isWindowed = rows.length > MANY_ROWS;
  const { scroller, sheet, boxes, view, width, onScroll } = useSheet(
    [size, plain.map(({ key }) => key), cursor, isCompact].join(" "),
    {
      leaves,
      cursor,
      bookmark: props.bookmark,
      followsScroll: isWindowed || props.beside !== undefined,
    },
  );
  const isNarrow = width < NARROW;

  const trees = useMemo(() => {
    // Until the rows are measured again, a leaf may have no box, or another's.
    const measured = Array.from({ length: size }, (_, at) => boxes[at] ?? { top: 0, bottom: 0 });
    const labelWidth = isNarrow ? 14 : isChinese ? 112 : isSegmented && !facing ? 170 : 150;
    // However deep a tree is, it leaves the text in view.
    const mostRoom = Math.round(
      Math.min(240, width * (facing ? 0.08 : isSegmented || isNarrow ? 0.14 : 0.2)),
    );
    return [branches, ...(facing ? [facing] : [])].map((tree) => {
      const open = openAmong(tree, rows);
      const grid = columns(open, size, labelWidth, Boolean(facing), mostRoom);
      return { grid, placed: boxes.length ? place(open, measured, grid) : [] };
    });
  }, [branches, facing, rows, size, boxes, isChinese, isSegmented, isNarrow, width]);

  const isCursor = (span: Span) => (cursor && same(span, cursor)) || undefined;
  const boxOf = ([first]: Span) => boxes[first - 1] ?? UNMEASURED;
  const isNear = (top: number, bottom = top) =>
    !isWindowed || (view.top - MARGIN < bottom && top < view.bottom + MARGIN);

  function draw({ grid, placed }: { grid: Grid; placed: Placed<B>[] }) {
    const passing = placed.filter(({ ends }) => isNear(ends[0].y, ends[ends.length - 1].y));
    const labelled = placed.filter(({ branch, y }) => isNear(y) || isCursor(spanOf(branch)));
    return (
      <>
        <svg className="edges" aria-hidden>
          <Edges placed={passing} grid={grid} />
        </svg>
        {labelled.map(({ branch, x, y }) => (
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

  function dress(row: Span, hasGap: boolean): Dress | undefined {
    const [first, last] = row;
    const { top, bottom } = boxOf(row);
    if (!isNear(top, bottom) && !isCursor(row) && props.keptGap !== first - 1) return;
    const isSelected = selected !== undefined && holds(selected, row);
    const name = first < last ? "article.paragraphs" : "article.paragraph";
    return {
      row: {
        "data-cursor": isCursor(row),
        "data-selected": isSelected || undefined,
        "data-faded": (focus && !holds(focus, row)) || undefined,
        onClick: (event) => onPick?.(row, event),
        // Shift extends the range of rows, and must not select their text too.
        onMouseDown: (event) => onPick && event.shiftKey && event.preventDefault(),
        ...props.rowProps?.(row),
      },
      handle: {
        "aria-label": onPick && t(name, { span: show(row) }),
        "aria-pressed": onPick && isSelected,
        ...props.handleProps?.(row),
      },
      inGap: hasGap && props.inGap?.(first - 1),
      text: props.inRow?.(row),
      inFold: first < last && props.inFold?.(row),
    };
  }

  const seen = rows.filter((row) => view.top < boxOf(row).bottom && boxOf(row).top < view.bottom);
  return (
    <>
      {props.beside?.(cover(seen.length ? seen : rows))}
      <div
        className="sheet-scroller"
        ref={scroller}
        tabIndex={0}
        role="region"
        aria-label={t("article.text")}
        onScroll={onScroll}
      >
        {props.children}
        <div
          className="sheet"
          ref={sheet}
          style={{ paddingLeft: trees[0].grid.width, paddingRight: trees.at(1)?.grid.width }}
          data-first={rows[0][0]}
          data-compact={isCompact || undefined}
          data-narrow={isNarrow || undefined}
          data-segments={isSegmented || undefined}
        >
          <header className="user-text" lang="zh">
            {article.title && <h2>{article.title}</h2>}
            {article.dateline && <p>{article.dateline}</p>}
          </header>
          {rows.map((row, at) => {
            const opensParagraph = isSegmented && leaves[row[0] - 1].start === 0;
            // A segment out of view has no number, since a cut or a merge would change them all.
            const dressed = dress(row, at > 0);
            return (
              <SheetRow
                key={plain[at].key}
                count={row[1] - row[0] + 1}
                number={dressed || !isSegmented ? show(row) : undefined}
                text={plain[at].text}
                gap={at === 0 ? undefined : opensParagraph ? "paragraph" : "plain"}
                isRoomy={isNarrow || props.isRoomy?.(row[0] - 1)}
                isPickable={onPick !== undefined}
                under={props.underRow?.(row)}
                dress={dressed}
              />
            );
          })}
          {props.footer}
          {draw(trees[0])}
          {facing && <div className="facing">{draw(trees[1])}</div>}
        </div>
      </div>
    </>
  );
}
