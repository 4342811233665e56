"""An Excel workbook's sheets as Excel shows them (ECMA-376, part 1, §18.3)."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from itertools import groupby, islice
from typing import Any

from lxml import etree

from annotate.formats.office import opened
from annotate.formats.text import check_parts
from annotate.formats.zips import MAX_UNPACKED_SIZE

MAX_ROWS, MAX_COLUMNS = 2**20, 2**14  # Excel's own limits
NARROWEST = 0.5  # characters: a column of three pixels
LOWEST = 2  # points
SHOWS_NOTHING = ";;;"  # a number format
ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")  # Excel writes a CR as _x000D_


class HiddenCell(str):
    """It reads as empty, and `text` is what it holds."""

    text: str

    def __new__(cls, text: str) -> "HiddenCell":
        cell = super().__new__(cls)
        cell.text = text
        return cell


class Sheet:
    def __init__(self, sheet: Any) -> None:
        sheet.reset_dimensions()  # some writers misstate them
        self._sheet = sheet
        self.title: str = sheet.title
        self.is_hidden: bool = sheet.sheet_state != "visible"
        self.hidden_rows: set[int] = set()  # those that hold something
        self._hides_column: dict[int, bool] = {}
        self._hides_other_columns = False
        with sheet._get_source() as source:  # openpyxl keeps no sizes when it reads row by row
            self._find_hidden(source)

    def rows(self) -> Iterator[list[str]]:
        for number, row in enumerate(islice(self._sheet.iter_rows(), MAX_ROWS), 1):
            cells = () if number in self.hidden_rows else row
            yield [self._shown(cell, column) for column, cell in enumerate(cells, 1)]

    def _shown(self, cell: Any, column: int) -> str:
        text = _as_text(cell.value)
        is_blanked = text and cell.has_style and cell.number_format == SHOWS_NOTHING
        is_hidden = is_blanked or self._hides_column.get(column, self._hides_other_columns)
        return HiddenCell(text) if is_hidden else text

    def _find_hidden(self, source: Any) -> None:
        tags = "{*}sheetFormatPr", "{*}col", "{*}row"
        row = last = listed = 0
        for _, element in etree.iterparse(source, tag=tags, resolve_entities=False):
            match etree.QName(element).localname:
                case "sheetFormatPr":
                    self._hides_other_columns = _hides(element, "defaultColWidth", NARROWEST)
                case "col":
                    first = int(element.get("min", last + 1))
                    last = min(int(element.get("max", first)), MAX_COLUMNS)
                    columns = range(max(first, 1), last + 1)
                    check_parts(listed := listed + len(columns), MAX_ROWS)  # they can overlap
                    hides = _hides(element, "width", NARROWEST)
                    self._hides_column |= dict.fromkeys(columns, hides)
                case "row":
                    row = int(float(element.get("r", row + 1)))
                    if _hides(element, "ht", LOWEST) and "".join(element.itertext()).strip():
                        self.hidden_rows.add(row)
            element.clear()


@contextmanager
def sheets_of(data: bytes) -> Iterator[list[Sheet]]:
    import openpyxl

    with opened(data, "Excel", max_xml_size=MAX_UNPACKED_SIZE) as stream:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        with closing(book):
            yield [Sheet(sheet) for sheet in book.worksheets]


def as_ranges(numbers: Iterable[int]) -> str:
    """As in “3, 7–9”."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    listed = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in listed)


def _hides(element: Any, size: str, least: float) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size) or least) < least


def _as_text(cell: object) -> str:
    if isinstance(cell, datetime) and cell.time() == time.min:
        cell = cell.date()
    return "" if cell is None else ESCAPED.sub(lambda code: chr(int(code[1], 16)), str(cell))
