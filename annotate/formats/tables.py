"""CSV, TSV and Excel files: a header, perhaps under a title, then one document a row."""

import csv
import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import chain, islice

import openpyxl
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from annotate.formats.files import MAX_FILE_SIZE, Refusal, Source
from annotate.formats.office import opened
from annotate.formats.record import Record, no_text_column
from annotate.formats.text import check_parts
from annotate.formats.zips import MAX_UNPACKED_SIZE
from inference.errors import Message, WenmaiError

HEADER_WITHIN = 20  # rows
MAX_NAME_LENGTH = 50
MAX_COLUMNS = 1000
MAX_ROWS = 2**20  # Excel's own limit
MAX_CELLS = 5_000_000
DELIMITERS = ",\t;"

Row = list[str] | WenmaiError

csv.field_size_limit(MAX_FILE_SIZE)  # a whole judgment can pass the default of 128 KB


def read_csv(source: Source) -> Iterator[Record | Refusal]:
    """The delimiter is the one that gives the best header."""

    def rank(delimiter: str) -> tuple[bool, int]:
        top = islice(_csv_rows(source.text, delimiter), HEADER_WITHIN)
        return max((_rank_as_header(source, row) for row in top), default=(False, 0))

    check_parts(max(map(source.text.count, DELIMITERS)), MAX_CELLS)
    yield from _records(source, _csv_rows(source.text, max(DELIMITERS, key=rank)))


def read_xlsx(source: Source) -> Iterator[Record | Refusal]:
    """Every sheet is read. One that is only a few notes is passed over, if another has the text."""
    with opened(source.data, "Excel", max_xml_size=MAX_UNPACKED_SIZE) as stream:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        with closing(book):
            tables = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some writers misstate them
                cells = islice(sheet.iter_rows(values_only=True), MAX_ROWS)
                rows: Iterator[Row] = ([_as_text(cell) for cell in row] for row in cells)
                tables[sheet.title] = list(islice(rows, HEADER_WITHIN)), rows
            wanted = [title for title, (top, _) in tables.items() if not _is_note(source, top)]
            for title in wanted or list(tables)[:1]:
                yield from _records(source, chain(*tables[title]), title if len(wanted) > 1 else "")


def _records(source: Source, rows: Iterator[Row], sheet: str = "") -> Iterator[Record | Refusal]:
    def place(number: int) -> Message:
        en, zh = (f"Sheet {sheet}, row", f"工作表 {sheet} 第") if sheet else ("Row", "第")
        return Message(en=f"{en} {number}", zh=f"{zh} {number} 行")

    top = list(islice(rows, HEADER_WITHIN)) or [[]]
    at = max(range(len(top)), key=lambda at: (*_rank_as_header(source, top[at]), -at))
    names = _names(header if isinstance(header := top[at], list) else [])
    source.columns = source.columns or names
    if not source.find_text_column(names):
        yield Refusal(source.name, no_text_column(source, names).at(**place(at + 1)))
        return
    is_empty = True
    for number, row in enumerate(chain(top[at + 1 :], rows), at + 2):
        if isinstance(row, list) and (row == header or not "".join(row).strip()):
            continue
        is_empty = False
        if isinstance(row, list) and "".join(row[len(names) :]).strip():
            row = WenmaiError(
                f"It has {len(row)} cells, but the header names {len(names)}. "
                "Name every column, and put quotes around a text that holds the delimiter.",
                f"该行有 {len(row)} 个单元格，而表头只有 {len(names)} 列。"
                "请为每一列命名，并给含分隔符的文本加上引号。",
            )
        if isinstance(row, WenmaiError):
            yield Refusal(source.name, row.at(**place(number)))
        else:
            fields = dict.fromkeys(names, "") | dict(zip(names, row, strict=False))
            yield Record(source, fields, f"{sheet}-{number}".lstrip("-"), place(number))
    if is_empty:
        reason = WenmaiError("There are no rows under this header.", "该表头之下没有数据行。")
        yield Refusal(source.name, reason.at(**place(at + 1)))


def _csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    while True:
        try:
            yield from reader
        except csv.Error as error:
            yield WenmaiError(
                f"Its quotes do not pair up ({error}), so the text to line {reader.line_num} was "
                'left out. Inside a quoted cell, write " twice.',
                f"引号不配对（{error}），截至文件第 {reader.line_num} 行的内容未能读取。"
                '带引号的单元格内，" 须写两次。',
            )
        else:
            return


def _rank_as_header(source: Source, row: Row) -> tuple[bool, int]:
    names = [cell for cell in row if cell.strip()] if isinstance(row, list) else []
    if source.find_text_column(names):
        return True, 0  # the first such row wins
    return False, len(names) * all(len(name) <= MAX_NAME_LENGTH for name in names)


def _is_note(source: Source, top: list[Row]) -> bool:
    cells = [cell for row in top if isinstance(row, list) for cell in row]
    is_small = len(top) < HEADER_WITHIN and all(len(cell) <= MAX_NAME_LENGTH for cell in cells)
    return not any(cells) or (is_small and not source.find_text_column(cells))


def _names(header: list[str]) -> list[str]:
    """A column whose name is missing or taken is known by its letter."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header[:MAX_COLUMNS], 1):
        name = " ".join(cell.split())
        is_free = name and name not in names
        names[name if is_free else f"{name} ({get_column_letter(number)})".lstrip()] = None
    return list(names)


def _as_text(cell: object) -> str:
    if isinstance(cell, datetime) and cell.time() == time.min:
        cell = cell.date()
    return "" if cell is None else unescape(str(cell))  # Excel writes a CR as _x000D_
