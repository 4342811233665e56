"""A workbook gives what Excel shows of it. All names and numbers are fictional."""

import io
import zipfile

import openpyxl
import pytest

from tests.support.files import judgments, read, reasons, saved, zipped
from tests.support.judgments import JUDGMENT

NUMBER = "990000203101010000"


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    book.active.title = "文书"
    book.active.append(["法院", "身份证号", "住址", "正文"])
    for name in "甲乙丙丁戊":
        book.active.append(["青禾", NUMBER, "茶山路", f"{name}。"])
    return book


def with_xml(book, old, new):
    archive = zipfile.ZipFile(io.BytesIO(saved(book)))
    return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


def warned(documents):
    return [warning["en"] for document in documents for warning in document.warnings]


@pytest.mark.parametrize(
    "columns",
    [
        b'<col min="2" max="3" hidden="1"/>',
        b'<col min="2" max="2" hidden="true" width="9"/><col min="3" max="3" width="0"/>',
        b'<col min="1" max="1" width="9"/><col min="2" max="3" width="0.1"/>',
    ],
)
def test_hidden_columns_are_no_metadata(book, columns):
    found = read("a.xlsx", with_xml(book, b"<sheetData>", b"<cols>%s</cols><sheetData>" % columns))
    assert [article.metadata for article in found] == [{"法院": "青禾"}] * 5
    assert reasons(found[-1]) == [("Hidden text", NUMBER), ("Hidden text", "茶山路")]
    assert warned(found) == [
        "In the sheet “文书”, what is hidden in these columns was not read: B, C."
    ]


def test_a_cell_whose_format_shows_nothing_is_empty(book):
    book.active["B2"].number_format = ";;;"
    first, second, *_ = read("a.xlsx", saved(book))
    assert (first.metadata["身份证号"], second.metadata["身份证号"]) == ("", NUMBER)
    assert reasons(first) == [("Hidden text", NUMBER)]


def test_hidden_rows_are_named_and_the_others_keep_their_numbers(book):
    rows = book.active.row_dimensions
    rows[2].hidden = rows[4].hidden = rows[30].hidden = True  # the last is empty
    rows[5].height = 0.5
    found = read("a.xlsx", saved(book))
    assert {a.source: a.paragraphs for a in found} == {"a.xlsx:3": ["乙。"], "a.xlsx:6": ["戊。"]}
    [warning] = warned(found)
    assert warning.endswith("were not read: 2, 4–5.")


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_named(book, state):
    book.active.sheet_state = state
    book.active = book.create_sheet("公开")
    for row in (["全文"], [JUDGMENT]):
        book.active.append(row)
    found = judgments("a.xlsx", saved(book))
    assert [judgment.text for judgment in found] == [JUDGMENT.strip()]
    assert warned(found) == ["The sheet “文书” is hidden, and was not read."]


def test_a_hidden_text_column_is_refused_with_the_cause(book):
    book.active.column_dimensions["D"].hidden = True
    missing, hidden = map(str, read("a.xlsx", saved(book)))
    assert "There is no column" in missing
    assert hidden.endswith("columns was not read: D.")
