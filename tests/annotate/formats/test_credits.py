import pytest

from tests.support.files import read

TITLE, BODY = "渡口有了新船", ["新船今天首航。", "船上可坐四十人。"]
TEXT = "\n".join(BODY)


@pytest.mark.parametrize(
    ("text", "metadata"),
    [
        (f"kind:乡村\nTitle: {TITLE}\ncontent:{TEXT}", {"kind": "乡村"}),
        (f"【標題】{TITLE}\n【來源】青禾報\n【正文】\n{TEXT}", {"來源": "青禾報"}),
        (f"标题：{TITLE}\nurl: https://a.example/?b\n{TEXT}", {"url": "https://a.example/?b"}),
        (
            f"{TITLE}\n2031-03-07 09:30 来源：青禾报 作者：某某\n{TEXT}",
            {"date": "2031-03-07 09:30", "来源": "青禾报", "作者": "某某"},
        ),
        (
            f"{TITLE}\n青禾报记者 某甲 通讯员 某乙\n{TEXT}",
            {"byline": "青禾报记者 某甲 通讯员 某乙"},
        ),
        (
            f"{TITLE}\n文/某某\n{TEXT}\n编辑：某甲\n校对｜某乙",
            {"byline": "文/某某", "编辑": "某甲", "校对": "某乙"},
        ),
        (f"{TITLE}\n{TEXT}（責任編輯：某某）", {"責任編輯": "某某"}),
        (f"{TITLE}\n{TEXT}\n（记者 某某）", {"byline": "记者 某某"}),
    ],
    ids=range(8),
)
def test_lines_about_an_article_become_its_metadata(text, metadata):
    [article] = read("a.txt", text)
    assert (article.title, article.paragraphs, article.metadata) == (TITLE, BODY, metadata)
    recorded = " ".join(part.text for part in article.left_out)
    assert all(value in recorded for value in metadata.values())


@pytest.mark.parametrize(
    "line",
    ["记者：新船能坐多少人？", "记者：请介绍一下新船", "来源：这笔钱由镇里出。", "船长：某某"],
)
def test_speech_and_prose_with_a_colon_stay(line):
    [article] = read("a.txt", "\n".join([TITLE, line, *BODY, line]))
    assert (article.paragraphs, article.metadata) == ([line, *BODY, line], {})


@pytest.mark.parametrize("title", ["专家：新船很安全", "记者走进渡口", "时间都去哪儿了？"])
def test_a_headline_is_not_taken_for_a_credit(title):
    assert read("a.txt", f"{title}\n{TEXT}")[0].title == title
