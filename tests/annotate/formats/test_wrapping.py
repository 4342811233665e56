import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotate.formats.layout.wrapping import unwrap
from tests.support import prose
from tests.support.files import as_csv, as_docx, read, reasons, wrapped
from tests.support.prose import LONG

SHORT = "茶农说，今年不怕霜冻了。"


@given(prose.paragraphs, st.integers(16, 60), st.sampled_from(["\n", "\n\n", " \r\n"]))
def test_indented_paragraphs_come_back_from_any_width(paragraphs, width, line_end):
    paragraphs = [LONG, *paragraphs]
    assert unwrap(line_end.join(wrapped(paragraphs, width))).paragraphs == paragraphs


@given(prose.paragraphs)
def test_text_that_is_not_wrapped_is_left_alone(paragraphs):
    lines = ["修好一座桥，方便三个村", "一、修桥的经过，困难不少", *paragraphs, "青禾镇，三月"]
    assert unwrap("\n".join(lines)) == (lines, [])


@given(st.text("桥，。“”（1a 　\n", max_size=200))
def test_no_character_is_lost_unrecorded(text):
    paragraphs, left_out = unwrap(text)
    kept = "".join([*paragraphs, *(part.text for part in left_out)])
    assert sorted("".join(kept.split())) == sorted("".join(text.split()))


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_paragraphs_without_indents_end_at_a_short_line(between):
    blocks = ["气象站建成", LONG, "一、用途", SHORT, LONG]
    text = between.join("\n".join(wrapped([block], 25, indent="")) for block in blocks)
    assert unwrap(text).paragraphs == blocks


def test_hanging_indents():
    lines = [
        "    犯罪事實",
        "一、某甲於三月二日上午，在青禾車站前見到一輛",
        "    沒有上鎖的腳踏車，隨即將其騎走，停在自家",
        "    後院。",
        "二、某甲又於同月九日，在渡口旁的雜貨店內拿走",
        "    雨傘一把。",
        "    理  由",
    ]
    parts = [lines[:1], lines[1:4], lines[4:6], lines[6:]]
    assert unwrap("\n".join(lines)).paragraphs == ["".join(map(str.strip, p)) for p in parts]


@pytest.mark.parametrize(
    "lines",
    [
        ["青禾镇建成山间气象站，茶农看天不再难", "气象站今天建成。", SHORT],
        ["云岭之上白云飞去又飞回，", "青禾溪边新桥修好人欢喜，", "茶农唱起山歌。"],
        ["一、抓好道路建设，方便村民出行", LONG, "二、抓好水利建设，保障农田灌溉", LONG],
    ],
    ids=["headline", "verse", "subheads"],
)
def test_lines_that_only_look_wrapped(lines):
    assert unwrap("\n".join(lines)).paragraphs == lines


def test_latin_words_keep_their_space():
    lines = [
        "　　镇里请来工程师，安装了一台叫作Cloud",
        "Ridge的仪器，每十分钟记录一次气温和",
        "风速。",
    ]
    assert "Cloud Ridge的仪器" in unwrap("\n".join(lines)).paragraphs[0]


def test_page_numbers_and_headers_in_copied_text_are_recorded():
    lines = wrapped([LONG], 20)
    lines[4:4] = ["", "第 2 页 共 3 页", "青禾通讯"]
    lines[2:2] = ["- 1 -", "青禾通讯"]
    [article] = read("a.txt", "\n".join(lines))
    assert article.paragraphs == [LONG]
    assert [reason for reason, _ in reasons(article)] == [
        "Page number",
        "Page header or footer",
    ] * 2


def test_wrapped_text_is_joined_in_any_format():
    lines = wrapped([LONG, SHORT], 25)
    for name, data in [
        ("a.docx", as_docx(lines)),
        ("a.csv", as_csv([["text"], ["\n".join(lines)]])),
    ]:
        assert read(name, data)[0].paragraphs == [LONG, SHORT]
