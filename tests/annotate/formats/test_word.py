import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from annotate.formats.word.numerals import numeral
from tests.support.files import as_docx, judgments, read, reasons, saved
from tests.support.judgments import FACTS, JUDGMENT
from tests.support.texts import DATELINE, PARAGRAPHS, TITLE


def test_it_reads_like_the_text_file():
    lines = [TITLE, "", DATELINE, *(line for text in PARAGRAPHS for line in (f"　　{text}", " "))]
    [article] = read("新闻.DOCX", as_docx(lines, "Heading 1"))
    assert (article.title, article.dateline, article.paragraphs) == (TITLE, DATELINE, PARAGRAPHS)
    [judgment] = judgments("判决.docx", as_docx(JUDGMENT.splitlines()))
    assert [sentence.text for sentence in judgment.sentences] == FACTS


def test_a_heading_style_makes_a_title_of_a_sentence():
    lines = ["桥通车了。", "大家来看。"]
    assert read("a.docx", as_docx(lines, "Title"))[0].title == "桥通车了。"
    assert read("a.docx", as_docx(lines))[0].paragraphs == lines


def test_tracked_changes_and_smart_tags_read_as_word_shows_them():
    document = docx.Document()
    paragraph = document.add_paragraph("桥于")._p
    for tag, inner in [
        ("smartTag", "<w:t>3月7日</w:t>"),
        ("del", "<w:delText>倒塌</w:delText>"),
        ("ins", "<w:t>通车。</w:t>"),
    ]:
        paragraph.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r>{inner}</w:r></w:{tag}>"))
    assert read("a.docx", saved(document))[0].paragraphs == ["桥于3月7日通车。"]


def test_one_without_text_is_refused():
    assert "holds no text" in str(read("a.docx", as_docx(["", " "]))[0])


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(inside, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{inside if '<' in inside else run(inside)}</w:p>"


def shown(body, *, styles="", numbering=""):
    """The article in a document with this markup, and without a title."""
    document = docx.Document()
    for parent, markup in [
        (document.element.body, body),
        (document.styles.element, styles),
        (document.part.numbering_part.element, numbering),
    ]:
        parent.extend(list(parse_xml(f"<all {nsdecls('w', 'm')}>{markup}</all>")))
    return read("a.docx", saved(document), first_line_is_title=False)[0]


def test_automatic_numbers_count_restart_and_follow_styles():
    def level(at, form, text):
        return (
            f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
            f'<w:lvlText w:val="{text}"/></w:lvl>'
        )

    def listed(number, at):
        return f'<w:numPr><w:ilvl w:val="{at}"/><w:numId w:val="{number}"/></w:numPr>'

    levels = (
        level(0, "chineseCounting", "%1、") + level(1, "decimal", "%2.") + level(2, "bullet", "•")
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="90">{levels}</w:abstractNum>'
        '<w:num w:numId="91"><w:abstractNumId w:val="90"/></w:num>'
        '<w:num w:numId="92"><w:abstractNumId w:val="90"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="11"/></w:lvlOverride></w:num>'
    )
    styled = '<w:pStyle w:val="Count"/>'
    lines = [
        ("一、", "甲。", listed(91, 0)),
        ("1.", "乙。", listed(91, 1)),
        ("2. ", "2031年。", listed(91, 1)),
        ("", "丙。", listed(91, 2)),
        ("二、", "丁。", styled),
        ("1.", "戊。", listed(91, 1)),
        ("", "己。", styled + listed(0, 0)),
        ("十一、", "庚。", listed(92, 0)),
        ("十二、", "辛。", listed(92, 0)),
    ]
    article = shown(
        "".join(paragraph(text, properties) for _, text, properties in lines),
        styles=f'<w:style w:styleId="Count"><w:pPr>{listed(91, 0)}</w:pPr></w:style>',
        numbering=numbering,
    )
    assert article.paragraphs == [number + text for number, text, _ in lines]


@pytest.mark.parametrize(
    ("number", "form", "text"),
    [
        (10, "chineseCountingThousand", "十"),
        (105, "chineseCountingThousand", "一百零五"),
        (20, "taiwaneseCounting", "二十"),
        (2, "ideographLegalTraditional", "貳"),
        (3, "decimalEnclosedCircleChinese", "③"),
        (11, "ideographTraditional", "11"),
        (14, "lowerRoman", "xiv"),
        (28, "upperLetter", "BB"),
    ],
)
def test_numerals(number, form, text):
    assert numeral(number, form) == text


def test_pinyin_guides_in_both_forms_and_field_codes_are_no_text():
    def field(code, result=""):
        begin, separate, end = (
            f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'
            for step in ("begin", "separate", "end")
        )
        shown = result and separate + run(result)
        return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{shown}{end}"

    parts = f"<w:rt>{run('lǐng')}</w:rt><w:rubyBase>{run('岭')}</w:rubyBase>"
    ruby = f"<w:r><w:ruby>{parts}</w:ruby></w:r>"
    guide = field(r'EQ \* jc2 \* "Font:宋体" \o\ad(\s\up 9(qiáo),桥)')
    article = shown(paragraph(run("云") + ruby + guide + field("HYPERLINK a.html", "通车。")))
    assert article.paragraphs == ["云岭桥通车。"]
    assert reasons(article) == [("Pinyin guide", "lǐng"), ("Pinyin guide", "qiáo")]


def test_hidden_text_is_left_out_and_recorded():
    styles = (
        '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Note"><w:basedOn w:val="Secret"/></w:style>'
    )
    note = '<w:rStyle w:val="Note"/>'
    runs = run("桥") + run("待查", "<w:vanish/>") + run("备注", note)
    article = shown(paragraph(runs + run("通了。", note + '<w:vanish w:val="0"/>')), styles=styles)
    assert article.paragraphs == ["桥通了。"]
    assert reasons(article) == [("Hidden text", "待查"), ("Hidden text", "备注")]


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    deleted = "<w:del><w:r><w:delText>塌了</w:delText></w:r></w:del>"
    moved = f"<w:moveFrom>{run('今天')}</w:moveFrom><w:moveTo>{run('今天')}</w:moveTo>"
    first = paragraph(run("桥") + deleted, "<w:rPr><w:del/></w:rPr>")
    article = shown(first + paragraph(moved + run("通了。")))
    assert article.paragraphs == ["桥今天通了。"]
    assert reasons(article) == [("Deleted text", "塌了")]


@pytest.mark.parametrize(
    ("lines", "paragraphs"),
    [
        (["桥今天\n通了。", "甲。\n乙。"], ["桥今天通了。", "甲。乙。"]),
        (["甲。\n　　乙。", "丙。"], ["甲。", "乙。", "丙。"]),
        (["甲。\n\n乙。", "丙。"], ["甲。", "乙。", "丙。"]),
        (["甲。\n乙，还\n有丙。\n丁。"], ["甲。", "乙，还有丙。", "丁。"]),
    ],
)
def test_a_soft_break_ends_a_paragraph_only_where_it_was_meant_to(lines, paragraphs):
    assert read("a.docx", as_docx(lines))[0].paragraphs == paragraphs


def test_an_equation_is_written_on_one_line():
    def part(name, text):
        return f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>"

    fraction = f"<m:f>{part('num', 'a+b')}{part('den', '2')}</m:f>"
    square = f"<m:r><m:t>=</m:t></m:r><m:sSup>{part('e', 'x')}{part('sup', '2')}</m:sSup>"
    article = shown(paragraph(f"{run('可得')}<m:oMath>{fraction}{square}</m:oMath>{run('。')}"))
    assert article.paragraphs == ["可得(a+b)/2=x^2。"]


def test_a_row_of_data_is_a_line_and_a_layout_table_keeps_its_paragraphs():
    def cell(*texts, properties=""):
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{''.join(map(paragraph, texts))}</w:tc>"

    rows = [
        cell("青禾", properties='<w:vMerge w:val="restart"/>') + cell("三座"),
        cell("旧名", properties="<w:vMerge/>") + cell("五座"),
        "<w:trPr><w:del/></w:trPr>" + cell("白石"),
        cell("甲。", "乙。"),
    ]
    article = shown("<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>")
    assert article.paragraphs == ["青禾 三座", "五座", "甲。", "乙。"]
    assert reasons(article) == [("Hidden text", "旧名"), ("Deleted text", "白石")]


def test_headers_and_text_boxes_are_recorded():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "青禾通讯"
    content = f"<w:txbxContent>{paragraph('广告')}</w:txbxContent>"
    box = f"<w:r {nsdecls('w')}><w:pict>{content}</w:pict></w:r>"
    document.add_paragraph("桥通了。")._p.append(parse_xml(box))
    [article] = read("a.docx", saved(document))
    assert article.paragraphs == ["桥通了。"]
    assert reasons(article) == [("Text box", "广告"), ("Page header or footer", "青禾通讯")]
