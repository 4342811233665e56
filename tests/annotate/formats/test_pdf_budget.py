import zlib

import pytest

from tests.support.files import read
from tests.support.pdfs import FONT, as_pdf, drawn, stream

SAID = "茶农说，今年不怕霜冻了。"
TEXT = drawn(SAID)
MAPPED = FONT.replace("/Encoding", "/ToUnicode 7 0 R/Encoding")
RANGE = b"1 beginbfrange <00000000> <7fffffff> <00000000> endbfrange"
TWICE = stream(zlib.compress(zlib.compress(b"0")), "/Filter[/FlateDecode/FlateDecode]")
COSTLY = {
    "saving": as_pdf([[TEXT, "q Q " * 600_000]], is_packed=True),
    "spread over pages": as_pdf([[" " * 100_000]] * 30, is_packed=True),
    "a form": as_pdf([[TEXT, "/Form Do " * 1000]], form=" " * 2000, is_packed=True),
    "one string": as_pdf([[f"({'a' * 150_000})"]]),
    "widths": as_pdf([[TEXT]], font=FONT.replace("1 95 500", "1 2000000000 500")),
    "characters": as_pdf([[TEXT]], font=MAPPED, extra=stream(RANGE)),
    "packed twice": as_pdf([[TEXT]], font=MAPPED, extra=TWICE),
}


@pytest.mark.parametrize("name", COSTLY)
def test_a_small_file_cannot_cause_much_work(name):
    assert "far more than a document of its size" in str(*read("a.pdf", COSTLY[name]))


def test_a_letterhead_may_be_drawn_on_every_page():
    letterhead = "90 800 m 500 800 l S " * 50
    pages = [["/Form Do", drawn(f"第{number}页写完了。", y=400)] for number in range(40)]
    [article] = read("a.pdf", as_pdf(pages, form=letterhead, is_packed=True))
    assert "".join(article.paragraphs).count("写完了") == 40


@pytest.mark.parametrize(
    "passed_over",
    [
        f"BI /W 1 /H 1 /BPC 8 /CS /G ID {'E' * 150_000} EI",
        "BI /W 1 /H 1 /BPC 8 /CS /G /F /A85 ID 5l~> EI",
        "/Form Do",
        "1 2 3 unknown q",
    ],
    ids=["inline picture", "in ASCII85", "form that draws itself", "stray operands"],
)
def test_the_text_after_these_is_read(passed_over):
    [article] = read("a.pdf", as_pdf([[passed_over, TEXT]], form="/Form Do"))
    assert article.paragraphs == [SAID]


@pytest.mark.parametrize("limit", ["PAGES", "CHARACTERS_A_PAGE", "STREAM_SIZE", "DRAWN"])
def test_each_limit_refuses(monkeypatch, limit):
    monkeypatch.setattr(f"annotate.formats.pdf.budget.MAX_{limit}", 1)
    assert "Divide it" in str(*read("a.pdf", as_pdf([[TEXT]] * 2, is_packed=True)))
