import datetime

import pytest

from tests.support.files import as_csv, as_xlsx, judgments, read, reasons
from tests.support.judgments import FACTS, JUDGMENT
from tests.support.texts import PARAGRAPHS, PLAIN

HEADER = ["案号", "案件名称", "法院", "全文"]
ROWS = [
    [f"（2031）青{n}号", f'虚构"{n}"案；一审, 刑事', "青禾县人民法院", JUDGMENT] for n in (1, 2)
]
DUMPS = {
    "a.csv": as_csv([HEADER, *ROWS]),
    "bom.csv": as_csv([HEADER, *ROWS]).encode("utf-8-sig"),
    "gbk.CSV": as_csv([HEADER, *ROWS]).encode("gb18030"),
    "semicolons.csv": as_csv([HEADER, *ROWS], delimiter=";"),
    "titled.csv": as_csv([["虚构文书汇总"], [], HEADER, *ROWS, ["", "", "", ""]]),
    "a.tsv": as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "a.xlsx": as_xlsx([HEADER, *ROWS]),
    "titled.xlsx": as_xlsx([["虚构文书汇总"], [], HEADER, *ROWS]),
}


@pytest.mark.parametrize("name", DUMPS)
def test_a_dump_gives_one_document_a_row_with_its_other_columns(name):
    found = judgments(name, DUMPS[name])
    assert [[sentence.text for sentence in one.sentences] for one in found] == [FACTS] * 2
    assert [(one.document, one.title) for one in found] == [tuple(row[:2]) for row in ROWS]
    assert [one.metadata for one in found] == [
        dict(zip(HEADER, row[:3], strict=False)) for row in ROWS
    ]


@pytest.mark.parametrize("column", ["text", "Text", "全文", "正文"])
def test_the_text_column_is_found_by_its_name(column):
    assert read("a.csv", as_csv([["id", column], [1, PLAIN]]))[0].paragraphs == PARAGRAPHS


def test_another_column_is_asked_for_and_can_be_named():
    table = as_csv([["编号", "文章"], [1, PLAIN]])
    [refusal] = read("a.csv", table)
    assert str(refusal).startswith("a.csv: Row 1: There is no column “text”")
    assert "编号, 文章" in str(refusal)
    assert read("a.csv", table, text_column="文章")[0].paragraphs == PARAGRAPHS


def test_a_cell_over_128_kb_is_read_whole():
    text = JUDGMENT + ("附录" * 25 + "。") * 3000
    assert judgments("a.csv", as_csv([["全文"], [text]]))[0].text == text


@pytest.mark.parametrize(
    ("row", "cause"),
    [("2,", "holds no text"), ("2,甲。,乙。", "3 cells"), ('2,"甲"说。', "quotes do not pair")],
)
def test_a_bad_row_is_named_and_the_rest_are_read(row, cause):
    first, refusal, last = read("a.csv", f"id,text\n1,甲。\n{row}\n3,丙。\n")
    assert (first.paragraphs, last.paragraphs) == (["甲。"], ["丙。"])
    assert str(refusal).startswith("a.csv: Row 3: ")
    assert cause in str(refusal)


def test_excel_dates_and_numbers_become_text():
    [article] = read(
        "a.xlsx", as_xlsx([["日期", "号", "正文"], [datetime.date(2031, 3, 7), 7, "甲。"]])
    )
    assert article.metadata == {"日期": "2031-03-07", "号": "7"}


def test_column_names_may_be_traditional():
    [article] = read("a.csv", as_csv([["標題", "內容"], ["通車", "甲。"]]))
    assert (article.title, article.paragraphs) == ("通車", ["甲。"])


@pytest.mark.parametrize("text_at", [0, 1000])
def test_too_many_columns_are_named_as_the_cause(text_at):
    header = [f"c{number}" for number in range(1000)]
    header.insert(text_at, "text")
    [refusal] = read("a.csv", as_csv([header, ["甲。"] * 1001]))
    assert str(refusal).startswith("a.csv: Row 1: The table has over 1,000 columns")


def test_rows_above_the_header_are_recorded_once():
    found = read("a.csv", as_csv([["虚构汇总"], ["id", "text"], [1, "甲。"], [2, "乙。"]]))
    assert list(map(reasons, found)) == [[("Above the table's header", "虚构汇总")], []]


def test_an_empty_column_beside_the_table_is_no_metadata():
    [article] = read("a.xlsx", as_xlsx([[None, "栏目", "正文"], [None, None, "甲。"]]))
    assert article.metadata == {"栏目": ""}
