import pytest

from tests.support.files import read
from tests.support.prose import LONG

TEXTS = ["新船首航。乘客很多。", "米价回落。货源充足。"]


@pytest.mark.parametrize(
    "form", ["{label}\t{text}", "{label} \t {text}", "{text}\t{label}", "__label__{label} {text}"]
)
def test_labelled_lines_are_articles_and_the_report_says_so(form):
    lines = [form.format(label=label, text=text) for label, text in zip("甲乙", TEXTS, strict=True)]
    first, second = read("a.txt", "\n\n".join(lines))
    assert (first.title, first.paragraphs, first.metadata) == ("", TEXTS[:1], {"label": "甲"})
    assert (second.source, second.paragraphs) == ("a.txt:3", TEXTS[1:])
    assert "each line was read as an article" in first.warnings[0]["en"]
    [whole] = read("a.txt", "\n".join(lines), article_per_line=False)
    assert (len(whole.paragraphs), list(whole.warnings)) == (2, [])


def test_it_can_be_asked_for_and_a_bad_line_is_named():
    first, refusal, last = read("a.txt", "\n坏\x08。\n".join(TEXTS), article_per_line=True)
    assert [*first.paragraphs, *last.paragraphs] == TEXTS
    assert str(refusal).startswith("a.txt: Line 2: ")


@pytest.mark.parametrize(
    "lines",
    [
        [LONG * 3] * 2,
        ["导出的新闻", f"甲\t{TEXTS[0]}", f"乙\t{TEXTS[1]}"],
        [f"1\t{TEXTS[0]}", f"2\t{TEXTS[1]}"],
    ],
)
def test_a_file_that_only_looks_like_it_gets_a_warning(lines):
    [article] = read("a.txt", "\n".join(lines))
    assert "look like whole articles" in article.warnings[0]["en"]


def test_an_ordinary_article_gets_none():
    assert not read("a.txt", "\n".join(TEXTS))[0].warnings


def test_too_many_lines_for_one_article_bring_the_hint():
    [refusal] = read("a.txt", "新船首航。\n" * 200)
    assert "one article a line" in str(refusal)
