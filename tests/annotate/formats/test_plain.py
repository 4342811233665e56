import pytest

from annotate.formats.plain import Layout, lay_out
from inference.discourse.trees.segments import MAX_UNITS
from inference.discourse.trees.tree import MAX_PARAGRAPH_LENGTH
from tests.support.files import read
from tests.support.texts import DATELINE, PARAGRAPHS, PLAIN, TITLE

AS_SAVED = {
    "UTF-8": PLAIN,
    "BOM": PLAIN.encode("utf-8-sig"),
    "UTF-16": PLAIN.encode("utf-16"),
    "GBK": PLAIN.encode("gbk"),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "indented": PLAIN.replace("\n", "\n　　"),
    "blank lines": "\n" + PLAIN.replace("\n", " \n\n\t"),
    "end mark on its own line": PLAIN.replace("（完）", "\n（完）"),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(form):
    [article] = read("新闻.TXT", AS_SAVED[form])
    assert (article.title, article.dateline, article.paragraphs) == (TITLE, DATELINE, PARAGRAPHS)
    assert (article.source, article.stem, article.labels) == ("新闻.TXT", "新闻", None)


def test_big5():
    paragraphs = ["青禾鎮的第一座山間氣象站今天建成。", "氣象站設在雲嶺上，記錄氣溫、濕度和風速。"]
    assert read("a.txt", "\n".join(paragraphs).encode("cp950"))[0].paragraphs == paragraphs


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("桥通车了。\n大家来看。", Layout("", "", ["桥通车了。", "大家来看。"])),
        ("大桥通车\n大家来看。", Layout("大桥通车", "", ["大家来看。"])),
        ("桥还能走吗？\n能走。", Layout("桥还能走吗？", "", ["能走。"])),
        ("通车啦！\n大家来看。", Layout("通车啦！", "", ["大家来看。"])),
        ("他问：“通了吗？”\n通了。", Layout("", "", ["他问：“通了吗？”", "通了。"])),
        ("桥通了。真的吗？\n真的。", Layout("", "", ["桥通了。真的吗？", "真的。"])),
        ("只有一行", Layout("", "", ["只有一行"])),
        (
            "桥通了吗？\n【2021年3月7日讯】\n通了。",
            Layout("桥通了吗？", "【2021年3月7日讯】", ["通了。"]),
        ),
        ("引题\n主题\n某社1月5日电\n正文。", Layout("引题 主题", "某社1月5日电", ["正文。"])),
        (
            "标题\n某社1月5日电 桥通了。\n好。",
            Layout("标题", "", ["某社1月5日电 桥通了。", "好。"]),
        ),
        ("标题\n被告人  𠮷某。", Layout("标题", "", ["被告人  𠮷某。"])),
    ],
)
def test_title_and_dateline_are_told_from_paragraphs(text, layout):
    assert lay_out(text) == layout


def test_a_control_character_is_refused_with_its_place():
    [refusal] = read("a.txt", "第一段。\n第二\x08段。")
    assert str(refusal).startswith(
        "a.txt: Paragraph 2: Character 3 is the control character U+0008"
    )


def test_a_person_can_name_the_encoding():
    [article] = read("a.txt", "鹽田".encode("cp950"), encoding="big5")
    assert article.paragraphs == ["鹽田"]
    [refusal] = read("a.txt", PLAIN.encode("gbk"), encoding="utf-8")
    assert str(refusal).startswith("a.txt: It is not UTF-8 text")


def test_a_person_can_say_whether_the_first_line_is_a_title():
    [article] = read("a.txt", "大桥通车\n大家来看。", first_line_is_title=False)
    assert (article.title, article.paragraphs) == ("", ["大桥通车", "大家来看。"])
    [article] = read("a.txt", "桥通车了。\n大家来看。", first_line_is_title=True)
    assert (article.title, article.paragraphs) == ("桥通车了。", ["大家来看。"])


def test_size_limits_lie_above_real_use_and_are_named():
    assert len(read("a.txt", "一段。\n" * 100)[0].paragraphs) == 100
    assert f"{MAX_UNITS}" in str(read("a.txt", "一段。\n" * (MAX_UNITS + 1))[0])
    assert f"{MAX_PARAGRAPH_LENGTH:,}" in str(read("a.txt", "长" * (MAX_PARAGRAPH_LENGTH + 1))[0])


@pytest.mark.parametrize("text", ["青禾镇建成山间", "青禾镇建成山间气象", "气象站设在云岭"])
def test_a_short_utf8_file_that_is_cut_in_a_character_is_not_read_as_gbk(text):
    [refusal] = read("a.txt", text.encode()[:-1])
    assert f"The file is UTF-8 up to “{text[:-1]}”" in str(refusal)


@pytest.mark.parametrize("encoding", [None, "utf-8"])
@pytest.mark.parametrize("missing", [1, 2])
def test_utf8_that_is_cut_short_or_damaged_is_told_so(encoding, missing):
    data = "青禾桥通车\n今天天晴。\n大家都来看".encode()[:-missing]
    for rest in ("", "了。"):
        [refusal] = read("a.txt", data + rest.encode(), encoding=encoding)
        assert str(refusal).startswith(
            "a.txt: Line 3: The file is UTF-8 up to “大家都来”, and then"
        )
