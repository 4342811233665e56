"""A PDF gives the text that a reader sees on its pages. All names are fictional."""

import pytest

from tests.support.files import judgments, read, reasons, wrapped
from tests.support.judgments import FACTS, JUDGMENT
from tests.support.pdfs import LEFT, PICTURE, PITCH, SIZE, TOP, as_pdf, column, drawn
from tests.support.prose import LONG

SHOWN, SECRET = "青禾镇的茶农都说，有了气象站，今年再也不怕霜冻了。", "证人叫王小禾。"
TEXT = drawn(SECRET, y=600)
BOX = "85 595 100 18 re"
ROUNDED = (
    "88 595 m 182 595 l 185 595 185 598 v 185 610 l 185 613 182 613 v "
    "88 613 l 85 613 85 610 v 85 598 l 85 595 88 595 v h"
)
PATCH = "q 100 0 0 18 85 595 cm /Picture Do Q"


def page(*instructions, **options):
    return as_pdf([["q", *instructions, "Q", drawn(SHOWN)]], **options)


def marked(keys):
    return page(TEXT, page_keys=f"/Annots[<</Rect[85 595 185 613]{keys}>>]")


HIDDEN = {
    "under a black box": page(TEXT, f"{BOX} f"),
    "under a white box": page(TEXT, f"1 g {BOX} f"),
    "under two boxes": page(TEXT, "85 595 48 18 re 133 595 52 18 re F"),
    "under a rounded box": page(TEXT, f"{ROUNDED} f"),
    "under a box in a form": page(TEXT, "/Form Do", form=f"{BOX} f"),
    "under a box in a spot colour": page(TEXT, f"/Spot cs 1 scn {BOX} f"),
    "under a thick line": page(TEXT, "14 w 85 604 m 185 604 l S"),
    "under a black marker": page(TEXT, f"/Marker gs {BOX} f"),
    "under a picture": page(TEXT, PATCH),
    "under a rectangle annotation": marked("/Subtype/Square/IC[0 0 0]"),
    "under a black highlight": marked("/Subtype/Highlight/C[0]"),
    "under ink": marked("/Subtype/Ink/BS<</W 14>>/InkList[[85 604 130 605 185 604]]"),
    "marked for redaction": marked("/Subtype/Redact/QuadPoints[85 613 185 613 85 595 185 595]"),
    "black on black": page(f"{BOX} f", TEXT),
    "white": page("1 g", TEXT),
    "nearly white": page("0.99 0.98 1 rg", TEXT),
    "white in CMYK": page("0 0 0 0 k", TEXT),
    "white in a form": page("1 g /Form Do", form=TEXT),
    "mode 3": page("3 Tr", TEXT),
    "mode 3 over a background picture": page(PICTURE, "3 Tr", TEXT),
    "mode 7": page("7 Tr", TEXT),
    "transparent": page("/Clear gs", TEXT),
    "off the page": page(drawn(SECRET, x=700)),
    "below the page": page(drawn(SECRET, y=-30)),
    "cropped": page(TEXT, page_keys="/CropBox[0 700 595 842]"),
    "clipped": page("0 0 50 50 re W n", TEXT),
    "tiny": page(drawn(SECRET, y=600, size=0.1)),
    "in a layer that is off": page("/OC /Off BDC /P BMC EMC", TEXT, "EMC"),
    "in a form that is off": page("/Form Do", form=TEXT, form_keys="/OC 6 0 R"),
}
SEEN = {
    "white on a dark ground": page(f"0 0 0.4 rg {BOX} f 1 g", TEXT),
    "white on a picture": page(PATCH, "1 g", TEXT),
    "white on a gradient": page("/Any sh 1 g", TEXT),
    "white on a triangle": page("0 590 m 400 590 l 130 700 l f 1 g", TEXT),
    "white with an outline": page("1 g 2 Tr", TEXT),
    "in a spot colour": page("/Spot cs 1 scn", TEXT),
    "on a grey ground": page(f"0.8 g {BOX} f 0 g", TEXT),
    "filled through its shape": page("7 Tr", TEXT, f"{BOX} f"),
    "highlighted": page(TEXT, f"/Marker gs 1 1 0 rg {BOX} f"),
    "highlighted by an annotation": marked("/Subtype/Highlight/C[1 1 0]"),
    "under a tint": page(TEXT, f"/Half gs {BOX} f"),
    "under a tinted group": page(TEXT, "/Half gs /Form Do", form=f"{BOX} f", form_keys="/Group 0"),
    "framed": page(TEXT, f"{BOX} 86 596 98 16 re f*"),
    "framed by an annotation": marked("/Subtype/Square/C[1 0 0]"),
    "struck out": page(TEXT, "85 603 100 1 re f"),
    "beside a clipped box": page(TEXT, f"0 0 50 50 re W n {BOX} f"),
    "under a box in a layer that is off": page(TEXT, f"/OC /Off BDC {BOX} f EMC"),
    "after a form that is moved": page("/Form Do", TEXT, form_keys="/Matrix[1 0 0 1 900 0]"),
}


@pytest.mark.parametrize("name", HIDDEN)
def test_hidden_text_is_left_out_and_recorded(name):
    [article] = read("a.pdf", HIDDEN[name])
    assert (article.paragraphs, reasons(article)) == ([SHOWN], [("Hidden text", SECRET)])


@pytest.mark.parametrize("name", SEEN)
def test_text_that_shows_is_read(name):
    [article] = read("a.pdf", SEEN[name])
    assert ("".join(article.paragraphs), reasons(article)) == (SHOWN + SECRET, [])


@pytest.mark.parametrize("at", [0, 10, 26])
def test_a_box_takes_only_its_characters_out_of_a_paragraph(at):
    lines = wrapped([LONG], 30)
    box = f"{LEFT + at * SIZE} {TOP - PITCH - 3} {4 * SIZE} 15 re f"
    [article] = read("a.pdf", as_pdf([[*column(lines), box]]))
    assert reasons(article) == [("Hidden text", lines[1][at : at + 4])]
    rest = LONG[: 28 + at] + LONG[32 + at :]
    assert [text.replace(" ", "") for text in article.paragraphs] == [rest]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{PICTURE} 3 Tr", ""),
        ("3 Tr", PICTURE),
        ("", PICTURE),
        (f"{PICTURE} /Clear gs", ""),
        ("90 700 m 99 700 l 95 710 l f " * 900 + "3 Tr", ""),
    ],
    ids=["over the picture", "under it", "painted under it", "transparent", "over outlines"],
)
def test_a_scan_s_recognised_text_is_read(before, after):
    lines = wrapped(JUDGMENT.replace("𠮷", "吉").splitlines(), 30)
    [judgment] = judgments("a.pdf", as_pdf([[before, *column(lines), after]]))
    assert [s.text for s in judgment.sentences] == [fact.replace("𠮷", "吉") for fact in FACTS]
    assert "Hidden text" not in dict(reasons(judgment))


@pytest.mark.parametrize("order", [(f"{BOX} f", TEXT), (TEXT, f"{BOX} f")])
def test_a_box_on_a_scan_hides_the_recognised_text_there(order):
    [article] = read("a.pdf", as_pdf([[PICTURE, "3 Tr", *column([SHOWN, LONG[:30]]), *order]]))
    assert reasons(article) == [("Hidden text", SECRET)]


def test_a_file_whose_text_is_all_hidden_says_so():
    assert "text is hidden" in str(*read("a.pdf", as_pdf([["1 g", TEXT]])))


@pytest.mark.parametrize("take", ["whole", "lines"])
def test_a_judgment_tells_what_its_reader_left_out(take):
    pages = [[*column([SHOWN, SHOWN]), "1 g", TEXT], [PICTURE]]
    [judgment] = judgments("a.pdf", as_pdf(pages), take=take)
    assert reasons(judgment) == [("Page that is only a picture", "2"), ("Hidden text", SECRET)]
    [warning] = judgment.warnings
    assert warning["en"].endswith("was not read: 2.")
