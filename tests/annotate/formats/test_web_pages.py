import socket
from email.message import EmailMessage

import pytest
from hypothesis import given, settings

from annotate.formats.markup import page_lines
from tests.support import prose
from tests.support.files import judgments, read, reasons
from tests.support.web_pages import BODY, COMMENT, LAYOUTS, LINKS, MENU, TITLE, web_page

TEXT = "".join(f"<p>{paragraph}</p>" for paragraph in BODY)


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_page_gives_its_headline_and_its_body_alone(layout, encoding):
    [article] = read("a.html", web_page(layout).encode(encoding))
    assert (article.title, article.paragraphs, article.warnings) == (TITLE, BODY, [])


@settings(max_examples=20)
@given(paragraphs=prose.paragraphs)
def test_any_paragraphs_come_back_from_any_layout(paragraphs):
    for layout in LAYOUTS:
        [article] = read("a.html", web_page(layout, paragraphs=[*BODY, *paragraphs]))
        assert article.paragraphs == [*BODY, *paragraphs]


def test_a_page_in_big5():
    body = ["青禾渡口的新船昨天首航，村民過河不必再繞行。", "新船可坐四十人。"]
    page = """<title>渡口有了新船 | 地方 | 青禾新聞網</title>
        <div class="path">當前位置：首頁 > 地方</div>
        <div class="t">渡口有了新船</div><div class="story"><p>{}<p>{}<p>【列印】【關閉】</div>
        <div class="end">青禾新聞網 版權所有</div>"""
    [article] = read("a.htm", page.format(*body).encode("cp950"))
    assert (article.title, article.paragraphs) == ("渡口有了新船", body)


def test_credits_become_metadata_and_the_rest_is_reported():
    [article] = read("a.html", web_page("people"))
    assert article.metadata["责编"] == "蓝某、甘某"
    [article] = read("a.html", web_page("sina"))
    left_out = {text for _, text in reasons(article)}
    assert {"首页 | 新闻 | 乡村", "字号 大 中 小", COMMENT, "点击排行"} < left_out


@pytest.mark.parametrize(
    ("head", "above", "title"),
    [
        ("青禾网", f"<h1>青禾网</h1><div class='biaoti'>{TITLE}</div>", TITLE),
        ("新闻动态--青禾学会官网", f"<h3>新闻动态</h3><h5>{TITLE}</h5>", TITLE),
        ("青禾网", f"<div>首页 &gt; 镇街动态</div><div><b>{TITLE}</b></div>", TITLE),
        (
            "青禾-云浦航线开通_青禾网",
            "<div>青禾-云浦航线开通</div><div>阅读 32</div>",
            "青禾-云浦航线开通",
        ),
        ("船来了，村民笑了！", "<div>船来了，村民笑了！</div>", "船来了，村民笑了！"),
        (f"{TITLE}_青禾网", "<div>当前位置：首页 &gt; 乡村</div>", TITLE),
        ("青禾网", "<div>当前位置：首页 &gt; 乡村</div>", ""),
    ],
)
def test_the_title_is_the_headline(head, above, title):
    [article] = read("a.html", f"<title>{head}</title>{above}<div class='con'>{TEXT}</div>")
    assert (article.title, article.paragraphs) == (title, BODY)


def test_all_of_an_article_is_kept_around_a_box_of_links():
    more = [
        "二、票价",
        "航次 票价",
        "扫一扫船票上的二维码，就能查到航次。",
        "版权所有者同意了。",
        "青禾镇政府",
    ]
    page = f"""<h1>{TITLE}</h1><div class="con">{TEXT}<ul class="see">{LINKS}</ul><h2>{more[0]}</h2>
        <table><tr><td>航次<td>票价</table><p>{"<p>".join(more[2:])}</div><div>{MENU}</div>"""
    assert read("a.html", page)[0].paragraphs == BODY + more


@pytest.mark.parametrize("part", ["<div class='part'>{}</div>", "<section>{}</section>"])
def test_an_advertisement_does_not_end_an_article(part):
    halves = part.format(TEXT), part.format(TEXT.replace("新船", "旧船"))
    page = "<div class='con'>{}<div><a href='a'>去看看</a></div>{}".format(*halves)
    page += f"<div class='hot'><h2>热点</h2><p>{COMMENT}"
    assert read("a.html", page)[0].paragraphs == BODY + [s.replace("新船", "旧船") for s in BODY]


def test_other_running_text_gets_a_warning():
    page = f"<h1>{TITLE}</h1><div class='a'>{TEXT}</div><div class='b'>{f'<p>{COMMENT}' * 7}"
    [article] = read("a.html", page)
    assert article.paragraphs == BODY
    assert "other running text" in article.warnings[0]["en"]


def test_hidden_text_stays_out_of_a_body_that_starts_hidden():
    [article] = read("a.html", web_page("wechat", paragraphs=[*BODY, "<i hidden>防复制。</i>"]))
    assert article.paragraphs == BODY
    assert ("Hidden text", "防复制。") in reasons(article)
    [article] = read("a.html", f"<p>正在加载</p><div style='display:none'>{TEXT}</div>")
    assert "hidden text was not read" in article.warnings[0]["en"]


def test_a_judgment_keeps_its_parts_whatever_their_boxes():
    page = f"""<title>裁判文书</title><div>{MENU}</div><div class="court">青禾县人民法院</div>
        <div class="kind">刑 事 判 决 书</div><div class="no">（2031）青01刑初7号</div>
        <div class="facts"><p>经审理查明，甘某拿走船桨一对。</div><div class="reasons">
        <p>本院认为，甘某以非法占有为目的，秘密窃取他人财物，构成盗窃罪。<p>判处拘役一个月。</div>"""
    [judgment] = judgments("a.html", page)
    assert [one.text for one in judgment.sentences] == ["经审理查明，甘某拿走船桨一对。"]
    assert "青01刑初7号" in judgment.title


def test_a_page_saved_as_one_file():
    archive = EmailMessage()
    archive.set_content(web_page("sina"), "html", "gbk", cte="quoted-printable")
    archive.add_related(b"\x89PNG", "image", "png")
    [article] = read("a.mhtml", archive.as_bytes())
    assert (article.title, article.paragraphs) == (TITLE, BODY)
    assert "holds no web page" in str(*read("a.mht", "文"))


def test_nothing_is_fetched(monkeypatch):
    calls = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *given, **_: calls.append(given))
    monkeypatch.setattr(socket.socket, "connect", lambda *given: calls.append(given))
    page = (
        f"<link rel='canonical' href='http://a.invalid/'><iframe src='//a.invalid'></iframe>{TEXT}"
    )
    assert (read("a.html", page)[0].paragraphs, calls) == (BODY, [])


def test_too_many_lines_are_refused():
    assert "over 20,000" in str(*read("a.html", "<p>文" * (page_lines.MAX_LINES + 1)))
