import json
from html import escape

import pytest
from hypothesis import given

from tests.support import prose
from tests.support.files import as_csv, judgments, read, reasons
from tests.support.judgments import FACTS, JUDGMENT

TITLE, BODY = "渡口有了新船", ["新船今天首航。", "船上可坐四十人。"]


def as_html(title, paragraphs):
    return f"<html><h1>{title}</h1>" + "\n".join(f"<p>{escape(text)}" for text in paragraphs)


def as_markdown(title, paragraphs):
    return "\n\n".join([f"# {title}", *paragraphs])


def as_sgml(title, paragraphs):
    text = "".join(f"<P>\n<S ID=1>\n{text}\n</S>\n</P>\n" for text in paragraphs)
    return f"<DOC>\n<BODY><HEADLINE>{title}</HEADLINE>\n<TEXT>\n{text}</TEXT></BODY>\n</DOC>\n"


WRITERS = [
    *((name, as_html) for name in ("a.HTM", "a.txt")),
    *((name, as_markdown) for name in ("a.md", "a.txt")),
    *((name, as_sgml) for name in ("a.raw", "a.xml", "a.txt")),
]


@given(paragraphs=prose.paragraphs)
def test_paragraphs_come_back_from_any_markup(paragraphs):
    for name, write in WRITERS:
        [article] = read(name, write(TITLE, paragraphs))
        assert (article.title, article.paragraphs, reasons(article)) == (TITLE, paragraphs, [])


@pytest.mark.parametrize(("name", "write"), WRITERS)
def test_a_judgment_gives_the_same_facts(name, write):
    [judgment] = judgments(name, write("判决", JUDGMENT.splitlines()).encode("gb18030"))
    assert [sentence.text.split() for sentence in judgment.sentences] == list(map(str.split, FACTS))


def test_what_surrounds_a_web_article_is_recorded():
    page = """<html><head><meta charset="gbk"><title>新船_青禾网</title><style>p {}</style></head>
    <body><nav>首页</nav><div><a href="a">新闻</a> | <a href="b">乡村</a></div><div>青禾网</div>
    <h1>渡口有了新船</h1><script>write("<p>")</script><!-- 注 -->
    <div>新<ruby>船<rp>(</rp><rt>chuán</rt></ruby>今天
        <a href="c">首航</a>。<span style="display: none">防复制</span><br><img alt="新船">
    &nbsp;&nbsp;船上可坐<b>四十</b>人。</div><div class="footer">版权所有。</div></body></html>"""
    [article] = read("a.html", page)
    assert (article.title, article.paragraphs) == (TITLE, BODY)
    assert [text for _, text in reasons(article)] == [
        *("首页", "chuán", "防复制", "新船", "新闻 | 乡村", "青禾网", "版权所有。")
    ]


def test_an_article_element_is_the_text():
    page = f"<title>{TITLE}</title><p>欢迎访问。</p><article><p>{'<p>'.join(BODY)}</article>"
    [article] = read("a.html", page)
    assert (article.title, article.paragraphs) == (TITLE, BODY)
    assert [text for _, text in reasons(article)] == ["欢迎访问。"]


def test_lists_tables_and_text_after_the_end():
    page = "<ol start=3><li><p>甲。<li>乙。</ol><table><tr><td><p>丙<td>丁</table></html><p>戊。"
    assert read("a.html", page)[0].paragraphs == ["3. 甲。", "4. 乙。", "丙 丁", "戊。"]


@pytest.mark.parametrize(
    ("cell", "paragraphs"),
    [
        (
            "<div>见《关于<渡船>的规定》。</div><div>&ldquo;好。&rdquo;</div>",
            ["见《关于<渡船>的规定》。", "“好。”"],
        ),
        ("<b>甲</b>。\n乙。", ["甲。", "乙。"]),
        ("&ldquo;甲&rdquo;。", ["“甲”。"]),
        ("若a<b，则x&copy=1。", ["若a<b，则x&copy=1。"]),
    ],
)
def test_html_in_a_cell_or_field(cell, paragraphs):
    assert read("a.csv", as_csv([["正文"], [cell]]))[0].paragraphs == paragraphs
    assert read("a.jsonl", json.dumps({"text": cell}))[0].paragraphs == paragraphs


def test_markdown_loses_its_marks_and_keeps_its_front_matter():
    text = f"""---
title: "{TITLE}"
split: dev
---
    **首航了。**新船~~昨天~~今天
开到[对岸](a.html)。![新船](a.png)

> - 可坐`40`人。
"""
    [article] = read("a.md", text.replace("\n", "\r\n"))
    assert (article.title, article.split) == (TITLE, "dev")
    assert article.paragraphs == ["首航了。新船今天开到对岸。", "可坐40人。"]
    assert reasons(article) == [("Deleted text", "昨天"), ("Picture or caption", "新船")]


def test_sgml_holds_many_documents_and_one_cut_short_is_named():
    gigaword = f"""<DOC id="QH_1" type="story"><HEADLINE>{TITLE}</HEADLINE>
    <DATELINE>某社青禾3月7日电</DATELINE><TEXT><P>新船今天\n首航。</P><P>{BODY[1]}</P></TEXT></DOC>"""
    first, second, refusal = read("a.sgml", gigaword + as_sgml("又一篇", BODY) + gigaword[:-20])
    assert (first.title, first.dateline, first.paragraphs) == (TITLE, "某社青禾3月7日电", BODY)
    assert (first.metadata, second.source) == ({"id": "QH_1", "type": "story"}, "a.sgml:2")
    assert str(refusal).startswith("a.sgml: Document 3: It has no </DOC>")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.html", "<script>show()</script>", "holds no text"),
        ("a.html", "<div>" * 3000 + "甲。", "nested too deeply"),
        ("a.md", "> " * 60 + "甲。", "nested too deeply"),
        ("a.md", "甲" * 1_000_001, "over 1,000,000"),
        ("a.sgml", "甲。", "not treebank SGML"),
    ],
    ids=range(5),
)
def test_refusals(name, text, cause):
    assert cause in str(*read(name, text))
