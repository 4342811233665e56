"""CSV, TSV and Excel files: a header, perhaps under a title, then one document a row."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import chain, islice

from annotate.formats.files import MAX_FILE_SIZE, Refusal, Source
from annotate.formats.left_out import LeftOut
from annotate.formats.office import opened
from annotate.formats.record import Record, no_text_column
from annotate.formats.text import check_parts
from annotate.formats.zips import MAX_UNPACKED_SIZE
from annotate.messages import tr
from inference.errors import Message, WenmaiError

HEADER_WITHIN = 20  # rows
MAX_NAME_LENGTH = 50
MAX_COLUMNS = 1000
MAX_ROWS = 2**20  # Excel's own limit
MAX_CELLS = 5_000_000
DELIMITERS = ",\t;"
ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")  # Excel writes a CR as _x000D_
ABOVE_THE_HEADER = tr("Above the table's header")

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
    import openpyxl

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
        if sheet:
            return tr("Sheet {sheet}, row {number}", sheet=sheet, number=number)
        return tr("Row {number}", number=number)

    top = list(islice(rows, HEADER_WITHIN)) or [[]]
    at = max(range(len(top)), key=lambda at: (*_rank_as_header(source, top[at]), -at))
    header = row if isinstance(row := top[at], list) else []
    if any(cell.strip() for cell in header[MAX_COLUMNS:]):
        reason = WenmaiError(
            tr(
                "The table has over {limit:,} columns. Remove those that are not needed.",
                limit=MAX_COLUMNS,
            )
        )
        yield Refusal(source.name, reason.at(place(at + 1)))
        return
    names = _names(header)
    source.columns = source.columns or names
    if not source.find_text_column(names):
        yield Refusal(source.name, no_text_column(source, names).at(place(at + 1)))
        return
    is_empty = True
    above = (" ".join(row).strip() for row in top[:at] if isinstance(row, list))
    left_out = [LeftOut(text, ABOVE_THE_HEADER) for text in above if text]  # goes with the first
    for number, row in enumerate(chain(top[at + 1 :], rows), at + 2):
        if isinstance(row, list) and (row == header or not "".join(row).strip()):
            continue
        is_empty = False
        if isinstance(row, list) and "".join(row[len(names) :]).strip():
            cells, columns = len(row), len(names)
            row = WenmaiError(
                tr(
                    "It has {cells} cells, but the header names {columns}. Name every column, "
                    "and put quotes around a text that holds the delimiter.",
                    cells=cells,
                    columns=columns,
                )
            )
        if isinstance(row, WenmaiError):
            yield Refusal(source.name, row.at(place(number)))
        else:
            fields = dict.fromkeys(names, "") | dict(zip(names, row, strict=False))
            name = f"{sheet}-{number}".lstrip("-")
            yield Record(source, fields, name, place(number), left_out=left_out)
            left_out = []
    if is_empty:
        reason = WenmaiError(tr("There are no rows under this header."))
        yield Refusal(source.name, reason.at(place(at + 1)))


def _csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    while True:
        try:
            yield from reader
        except csv.Error as error:
            line = reader.line_num
            yield WenmaiError(
                tr(
                    "Its quotes do not pair up ({error}), so the text to line {line} was left "
                    'out. Inside a quoted cell, write " twice.',
                    error=error,
                    line=line,
                )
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
        names[name if is_free else f"{name} ({_letters(number)})".lstrip()] = None
    return list(names)


def _letters(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)


def _as_text(cell: object) -> str:
    if isinstance(cell, datetime) and cell.time() == time.min:
        cell = cell.date()
    return "" if cell is None else ESCAPED.sub(lambda code: chr(int(code[1], 16)), str(cell))
