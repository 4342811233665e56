import {
  Fragment,
  type MouseEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
  useState,
} from "react";

import type { Article, Span } from "../api/types";
import { useLocale } from "../i18n";
import { type Drawn, Edges, LABEL_OVERHANG } from "./tree/Edges";
import { columns, place, type Row } from "./tree/layout";
import { holds, spanOf } from "./tree/spans";

interface Props<B> {
  article: Article;
  branches: B[];
  label: (branch: B) => ReactNode;
  /** Paragraphs to mark as selected. */
  selected?: Span;
  /** Paragraphs to leave bright while the others fade. */
  focus?: Span;
  onPick?: (span: Span, event: MouseEvent) => void;
  inGap?: (gap: number) => ReactNode;
  underParagraph?: (number: number) => ReactNode;
}

/** An article's full paragraphs, with a tree to their left. */
export function Sheet<B extends Drawn>(props: Props<B>) {
  const { article, branches, label, selected, focus, onPick, inGap, underParagraph } = props;
  const { t, isChinese } = useLocale();
  const { sheet, rows } = useRows();
  const grid = columns(branches, article.paragraphs.length, isChinese ? 116 : 190);
  const placed = rows.length ? place(branches, rows, grid) : [];
  const Handle = onPick ? "button" : "span";
  return (
    <div className="sheet-scroller" tabIndex={0} role="region" aria-label={t("article.text")}>
      <div className="sheet" ref={sheet} style={{ paddingLeft: grid.width }}>
        <header className="user-text" lang="zh">
          {article.title && <h2>{article.title}</h2>}
          {article.dateline && <p>{article.dateline}</p>}
        </header>
        {article.paragraphs.map((text, at) => {
          const span = [at + 1, at + 1];
          const isSelected = selected !== undefined && holds(selected, span);
          return (
            <Fragment key={at}>
              {at > 0 && <div className="gap">{inGap?.(at)}</div>}
              <div
                className="paragraph"
                data-selected={isSelected || undefined}
                data-faded={(focus && !holds(focus, span)) || undefined}
                data-pickable={onPick && true}
                onClick={(event) => onPick?.(span, event)}
                // Shift extends the range of paragraphs, and must not select their text too.
                onMouseDown={(event) => onPick && event.shiftKey && event.preventDefault()}
              >
                <Handle
                  className="number"
                  aria-label={onPick && t("article.paragraph", { span: at + 1 })}
                  aria-pressed={onPick && isSelected}
                >
                  {at + 1}
                </Handle>
                <div>
                  <p className="user-text" lang="zh">
                    {text}
                  </p>
                  {underParagraph?.(at + 1)}
                </div>
              </div>
            </Fragment>
          );
        })}
        <Edges placed={placed} />
        {placed.map(({ branch, x, y }) => (
          <div
            key={spanOf(branch).join()}
            className="label"
            data-tone={branch.tone}
            style={{ left: x - LABEL_OVERHANG, top: y }}
          >
            {label(branch)}
          </div>
        ))}
      </div>
    </div>
  );
}

/** Where the browser has put each paragraph. */
function useRows() {
  const sheet = useRef<HTMLDivElement>(null);
  const [rows, setRows] = useState<Row[]>([]);
  useLayoutEffect(() => {
    const paragraphs = [...(sheet.current?.querySelectorAll<HTMLElement>(".paragraph") ?? [])];
    const observer = new ResizeObserver(() =>
      setRows(paragraphs.map((p) => ({ top: p.offsetTop, bottom: p.offsetTop + p.offsetHeight }))),
    );
    for (const element of [sheet.current, ...paragraphs]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { sheet, rows };
}
