from itertools import chain, zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import prose
from tests.support.files import judgments, read, reasons, wrapped
from tests.support.judgments import FACTS, JUDGMENT
from tests.support.pdfs import PICTURE, SIZE, TOP, as_pdf, column, drawn, printed
from tests.support.prose import LONG

SHORT = "茶农说，今年不怕霜冻了。"


@settings(max_examples=25)
@given(prose.paragraphs, st.integers(20, 34), st.integers(5, 30))
def test_paragraphs_come_back_across_lines_and_pages(paragraphs, width, lines_a_page):
    paragraphs = [LONG, *(text.replace("𠮷", "吉") for text in paragraphs)]
    [article] = read("a.pdf", printed(wrapped(paragraphs, width), lines_a_page))
    assert article.paragraphs == paragraphs


def test_headers_and_page_numbers_are_recorded():
    [article] = read("a.pdf", printed(wrapped([LONG], 30), lines_a_page=3))
    header = ("Page header or footer", "青禾通讯（虚构）")
    assert reasons(article) == [header, ("Page number", "- 1 -"), header, ("Page number", "- 2 -")]


def test_a_judgment_gives_the_same_facts():
    lines = wrapped(JUDGMENT.replace("𠮷", "吉").splitlines(), 20)  # the font lacks that one
    [judgment] = judgments("a.pdf", printed(lines, lines_a_page=6))
    assert [s.text for s in judgment.sentences] == [fact.replace("𠮷", "吉") for fact in FACTS]


def test_two_columns_under_a_bold_title_and_a_watermark():
    lines = wrapped([LONG, SHORT], 16)
    title = [drawn("气象站建成了。", x=x, y=TOP + 30, size=18) for x in (230, 230.3)]
    watermark = drawn("内部资料", x=200, y=600, size=40, turn="0.7 0.7 -0.7 0.7")
    page = [*title, *column(lines[:5]), *column(lines[5:], x=310, y=TOP - 7), watermark]
    [article] = read("a.pdf", as_pdf([page]))
    assert (article.title, article.paragraphs) == ("气象站建成了。", [LONG, SHORT])
    assert reasons(article) == [("Watermark or slanted text", "内部资料")]


def test_lines_that_are_whole_paragraphs_stay_apart():
    lines = ["青禾镇建成气象站，茶农看天不再难", SHORT, "站里有三台仪器。"]
    [article] = read("a.pdf", as_pdf([column(lines)]))
    assert [article.title, *article.paragraphs] == lines


def test_a_scanned_page_among_others_gets_a_warning():
    [article] = read("a.pdf", as_pdf([column([SHORT]), [PICTURE]]))
    assert article.paragraphs == [SHORT]
    assert article.warnings[0]["en"].endswith("was not read: 2.")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (as_pdf([[PICTURE], [PICTURE]]), "no text layer"),
        (as_pdf([[PICTURE, drawn("某扫描软件创建", y=400)]]), "no text layer"),
        (as_pdf([column(LONG[:30])]), "runs down the page"),
        (
            printed([SHORT]).replace(b"UniGB-UTF16-H", b"Identity-H   ").replace(b"GB1", b"XX1"),
            "fonts",
        ),
        (printed([SHORT])[:-100], "not a whole PDF"),
        (b"%PDF-1.4\n%%EOF", "not a sound PDF"),
    ],
    ids=["scan", "stamped scan", "vertical", "no character map", "cut", "hollow"],
)
def test_refusals(data, cause):
    assert cause in str(*read("a.pdf", data))


def side_by_side(lines, count, width, drop=0):
    """Columns that are drawn row by row. Each stands `drop` lower than the last."""
    height = -(-len(lines) // count)
    columns = [
        column(lines[n * height : (n + 1) * height], 40 + n * (width + 2) * SIZE, TOP - n * drop)
        for n in range(count)
    ]
    return [line for row in zip_longest(*columns) for line in row if line]


@settings(max_examples=20)
@given(prose.paragraphs, st.sampled_from([(2, 20), (2, 14), (3, 12)]), st.sampled_from([0, 9]))
def test_columns_that_are_drawn_row_by_row(paragraphs, shape, drop):
    paragraphs = [LONG, *(text.replace("𠮷", "吉") for text in paragraphs[:2]), LONG]
    title = drawn("青禾镇建成山间气象站", x=150, y=TOP + 40, size=18)
    page = [title, *side_by_side(wrapped(paragraphs, shape[1]), *shape, drop)]
    [article] = read("a.pdf", as_pdf([page]))
    assert (article.title, article.paragraphs) == ("青禾镇建成山间气象站", paragraphs)


def test_a_table_is_read_by_rows():
    rows = [
        ("青禾镇云岭气象站", "已建成，运行正常。"),
        ("白石村东坡气象站", "在建，年底完工。"),
    ] * 2
    page = [
        drawn(c, 90 + 200 * n, TOP - 20 * at) for at, r in enumerate(rows) for n, c in enumerate(r)
    ]
    [article] = read("a.pdf", as_pdf([page]))
    assert article.paragraphs == [" ".join(row) for row in rows]


@pytest.mark.parametrize(
    ("form", "x", "every", "is_apart"),
    [("{:02}", 50, 1, False), ("{}", 66, 1, True), ("{}", 50, 5, False), ("{}", 400, 1, False)],
)
def test_line_numbers_in_a_margin_are_left_out(form, x, every, is_apart):
    lines, pages = wrapped([LONG, SHORT, LONG], 20), []
    for part in (lines[:-1], lines[-1:]):
        labels = [form.format(n) if n % every == 0 else "" for n in range(1, len(part) + 1)]
        numbers, text = column(labels, x), column(part)
        pages.append(numbers + text if is_apart else list(chain(*zip(numbers, text, strict=True))))
    [article] = read("a.pdf", as_pdf(pages))
    assert article.paragraphs == [LONG, SHORT, LONG]
    assert {reason for reason, _ in reasons(article)} == {"Line numbers"}


def test_the_numbers_of_paragraphs_stay():
    lines = wrapped([LONG], 30, indent="")
    page = column(lines * 3) + [drawn(str(n + 1), 60, TOP - 20 * n * len(lines)) for n in range(3)]
    [article] = read("a.pdf", as_pdf([page]))
    assert "Line numbers" not in dict(reasons(article))
