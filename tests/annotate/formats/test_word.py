import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.support.files import as_docx, judgments, read, saved
from tests.support.judgments import FACTS, JUDGMENT
from tests.support.texts import DATELINE, PARAGRAPHS, TITLE


def test_it_reads_like_the_text_file():
    lines = [TITLE, "", DATELINE, *(line for text in PARAGRAPHS for line in (f"　　{text}", " "))]
    [article] = read("新闻.DOCX", as_docx(lines, "Heading 1"))
    assert (article.title, article.dateline, article.paragraphs) == (TITLE, DATELINE, PARAGRAPHS)
    [judgment] = judgments("判决.docx", as_docx(JUDGMENT.splitlines()))
    assert [sentence.text for sentence in judgment.sentences] == FACTS


def test_a_heading_style_makes_a_title_of_a_sentence():
    lines = ["桥通车了！", "大家来看。"]
    assert read("a.docx", as_docx(lines, "Title"))[0].title == "桥通车了！"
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
