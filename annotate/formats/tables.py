"""CSV, TSV and Excel files: a header, perhaps under a title, then one document a row."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from textwrap import shorten

from annotate.formats.excel import HiddenCell, Sheet, as_ranges, sheets_of
from annotate.formats.files import MAX_FILE_SIZE, Refusal, Source
from annotate.formats.left_out import HIDDEN, LeftOut
from annotate.formats.record import Record, no_text_column
from annotate.formats.text import check_parts
from annotate.messages import tr
from inference.errors import Message, WenmaiError

HEADER_WITHIN = 20  # rows
MAX_NAME_LENGTH = 50
MAX_COLUMNS = 1000
MAX_CELLS = 5_000_000
MAX_LISTED = 300  # characters of a list in a message
DELIMITERS = ",\t;"
ABOVE_THE_HEADER = tr("Above the table's header")

Row = list[str] | WenmaiError

csv.field_size_limit(MAX_FILE_SIZE)  # a whole judgment can pass the default of 128 KB


def read_csv(source: Source) -> Iterator[Record | Refusal]:
    """The delimiter is the one that gives the best header."""

    def rank(delimiter: str) -> tuple[bool, int]:
        top = islice(_csv_rows(source, delimiter), HEADER_WITHIN)
        return max((_rank_as_header(source, row) for row in top), default=(False, 0))

    if not source.is_long:
        check_parts(max(map(source.text.count, DELIMITERS)), MAX_CELLS)
    yield from _records(source, _csv_rows(source, max(DELIMITERS, key=rank)))


def read_xlsx(source: Source) -> Iterator[Record | Refusal]:
    """Every sheet is read, unless it is hidden, or is only a few notes beside one that has text."""
    with sheets_of(source.data) as sheets:
        tables: dict[Sheet, Iterator[Row]] = {}
        wanted, notes = list[Sheet](), list[Message]()
        for sheet in sheets:
            top: list[Row] = list(islice(rows := sheet.rows(), HEADER_WITHIN))
            if not sheet.is_hidden:
                tables[sheet] = chain(top, rows)
                wanted += [] if _is_note(source, top) else [sheet]
            notes += _hidden_parts(sheet, top)
        for sheet in wanted or list(tables)[:1]:
            for found in _records(source, tables[sheet], sheet.title if len(wanted) > 1 else ""):
                if isinstance(found, Record) and notes and _has_text(found):
                    found, notes = replace(found, warnings=notes), []
                yield found
        yield from (Refusal(source.name, WenmaiError(note)) for note in notes)


def _hidden_parts(sheet: Sheet, top: list[Row]) -> Iterator[Message]:
    rows = [row for row in top if isinstance(row, list)]
    if sheet.is_hidden:
        if any(map(any, rows)):
            yield tr("The sheet “{sheet}” is hidden, and was not read.", sheet=sheet.title)
        return
    if sheet.hidden_rows:
        yield tr(
            "In the sheet “{sheet}”, these rows are hidden or filtered out, and were not read: "
            "{numbers}.",
            sheet=sheet.title,
            numbers=shorten(as_ranges(sheet.hidden_rows), MAX_LISTED, placeholder=" …"),
        )
    if columns := sorted({at for row in rows for at, _ in _hidden_cells(row)}):
        yield tr(
            "In the sheet “{sheet}”, what is hidden in these columns was not read: {letters}.",
            sheet=sheet.title,
            letters=shorten(
                ", ".join(_letters(at + 1) for at in columns), MAX_LISTED, placeholder=" …"
            ),
        )


def _hidden_cells(row: list[str]) -> list[tuple[int, str]]:
    cells = enumerate(row)
    return [(at, cell.text) for at, cell in cells if isinstance(cell, HiddenCell) and cell.text]


def _has_text(record: Record) -> bool:
    return bool(record.fields.get(record.text_column or "", "").strip())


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
    shown = [
        name for name, cell in zip(names, header, strict=False) if not isinstance(cell, HiddenCell)
    ]
    source.columns = source.columns or shown
    if not source.find_text_column(shown):
        yield Refusal(source.name, no_text_column(source, shown).at(place(at + 1)))
        return
    blanks = {name: "" for name, cell in zip(names, header, strict=False) if cell.strip()}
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
            fields = blanks | {name: cell for name, cell in zip(names, row, strict=False) if cell}
            left_out += [LeftOut(text, HIDDEN) for _, text in _hidden_cells(row)]
            name = f"{sheet}-{number}".lstrip("-")
            yield Record(source, fields, name, place(number), left_out=left_out)
            left_out = []
    if is_empty:
        reason = WenmaiError(tr("There are no rows under this header."))
        yield Refusal(source.name, reason.at(place(at + 1)))


def _csv_rows(source: Source, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(source.lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        try:
            yield from reader
        except csv.Error:
            line = reader.line_num
            yield WenmaiError(
                tr(
                    "Its quotes do not pair up, so the text to line {line} was left "
                    'out. Inside a quoted cell, write " twice.',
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
