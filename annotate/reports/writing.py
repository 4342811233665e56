"""A table as CSV, LaTeX, Markdown or a plot. Users' words in it stay text."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from unicodedata import east_asian_width

from lxml import etree

from annotate.formats.spreadsheets import to_csv
from annotate.reports.tables import Cell, Table

LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {"κ": r"$\kappa$", "–": "--"}
)
MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~]")
NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
SVG = "http://www.w3.org/2000/svg"
FONTS = "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"
COLOURS = (
    *("#1f6f63", "#e0912f", "#3d6fb6", "#b0264f", "#8bccbd", "#7a5aa6", "#8a6d3b"),
    *("#e9c46a", "#9db8e0", "#e39bb0", "#5b7f2b", "#47565a", "#c5ccca"),
)
WIDTH, ROW, LONGEST_NAME = 520, 20, 240


def _text(cell: Cell) -> str:
    return "–" if cell is None else " ".join(str(cell).split())


def _rows(table: Table) -> list[list[Cell]]:
    """With the zeros that a number drops."""
    return [
        [f"{cell:.{table.decimals}f}" if isinstance(cell, float) else cell for cell in row]
        for row in table.rows
    ]


def as_csv(table: Table) -> bytes:
    return to_csv(chain([table.heads], table.rows))


def as_latex(table: Table) -> bytes:
    """It needs the booktabs package and, for Chinese, ctex."""

    def line(cells: Iterable[Cell]) -> str:
        return "    " + " & ".join(_text(cell).translate(LATEX) for cell in cells) + r" \\"

    first = table.rows[0] if table.rows else table.heads
    sides = "".join("l" if isinstance(cell, str) else "r" for cell in first)
    lines = [
        r"\begin{table}",
        r"  \centering",
        rf"  \caption{{{table.title.translate(LATEX)}}}",
        rf"  \label{{tab:{table.name}}}",
        rf"  \begin{{tabular}}{{{sides}}}",
        *(r"    \toprule", line(table.heads), r"    \midrule"),
        *map(line, _rows(table)),
        *(r"    \bottomrule", r"  \end{tabular}", r"\end{table}", ""),
    ]
    return "\n".join(lines).encode()


def in_markdown(cell: Cell) -> str:
    return MARKDOWN.sub(r"\\\g<0>", _text(cell))


def as_markdown(table: Table) -> bytes:
    rows: list[Sequence[Cell]] = [table.heads, ["---"] * len(table.heads), *_rows(table)]
    lines = (f"| {' | '.join(map(in_markdown, row))} |\n" for row in rows)
    return f"## {table.title}\n\n{''.join(lines)}".encode()


def _width(text: str) -> int:
    return sum(12 if east_asian_width(one) in "WF" else 7 for one in text)


def as_plot(table: Table) -> bytes:
    """A bar for each row, with a colour for each group."""
    root = etree.Element(f"{{{SVG}}}svg", nsmap={None: SVG})  # type: ignore[dict-item]

    def add(tag: str, words: str = "", **attributes: object) -> None:
        spelled = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        etree.SubElement(root, f"{{{SVG}}}{tag}", spelled).text = NOT_XML.sub(" ", words) or None

    add("title", table.title)
    x, y = 0, 0
    for head, colour in (
        zip(table.heads[1 : 1 + table.series], COLOURS, strict=False) if table.series > 1 else ()
    ):
        if x + (width := _width(head := head[:30]) + 28) > WIDTH:
            x, y = 0, y + ROW
        add("rect", x=x, y=y + 4, width=10, height=10, fill=colour)
        add("text", head, x=x + 14, y=y + 13)
        x += width
    top = y + ROW + 4 if table.series > 1 else 0
    bars = [
        (_text(row[0]).partition(" (")[0][:34], [int(n or 0) for n in row[1 : 1 + table.series]])
        for row in table.rows
    ]
    left = min(max((_width(name) for name, _ in bars), default=0), LONGEST_NAME) + 8
    scale = (WIDTH - left - 56) / max([1, *(sum(counts) for _, counts in bars)])
    for at, (name, counts) in enumerate(bars):
        reached, y = float(left), top + at * ROW
        add("text", name, x=left - 6, y=y + 14, text_anchor="end")
        for count, colour in zip(counts, COLOURS, strict=False):
            add(
                "rect",
                x=round(reached, 1),
                y=y + 3,
                width=round(count * scale, 1),
                height=14,
                fill=colour,
            )
            reached += count * scale
        add("text", str(sum(counts)), x=round(reached + 4, 1), y=y + 14)
    height = top + ROW * len(bars)
    sizes = {"viewBox": f"0 0 {WIDTH} {height}", "width": str(WIDTH), "height": str(height)}
    root.attrib.update(
        [*sizes.items(), ("font-family", FONTS), ("font-size", "12"), ("fill", "#1f2a2c")]
    )
    return etree.tostring(root, encoding="utf-8")


# By a file's suffix
WRITERS: dict[str, Callable[[Table], bytes]] = {
    "csv": as_csv,
    "tex": as_latex,
    "md": as_markdown,
    "svg": as_plot,
}
