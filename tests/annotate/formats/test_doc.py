"""Strict Open XML, RTF, and the files that are only named .doc. All are fictional."""

import io
import struct
import zipfile
from email.message import EmailMessage

import pytest
from hypothesis import given

from tests.support import prose
from tests.support.files import as_docx, as_rtf, judgments, read, reasons, zipped

LINES = [
    "青禾县人民法院刑事判决书",
    "经审理查明，甘某拿走船桨一对。船主当晚报案。",
    "本院认为，甘某构成盗窃罪。",
]
PAGE = "<html xmlns:w='urn:schemas-microsoft-com:office:word'><body>" + "".join(
    f"<div class='part{number}'>{line}</div>" for number, line in enumerate(LINES)
)


def as_strict(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = {name: archive.read(name) for name in archive.namelist()}
    for kind in (b"wordprocessingml", b"officeDocument", b"drawingml"):
        usual = b"http://schemas.openxmlformats.org/%s/2006/" % kind
        strict = b"http://purl.oclc.org/ooxml/%s/" % kind
        members = {name: part.replace(usual, strict) for name, part in members.items()}
    return zipped(members)


def as_compound_file(stream):
    """With one stream, WordDocument, in sectors 2 to 9 (MS-CFB)."""

    def entry(name, kind, child, start, size):
        name = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3i36xiQ", name, len(name), kind, 1, -1, -1, child, start, size)

    numbers = (62, 3, 0xFFFE, 9, 6), (0, 1, 1, 0, 4096, -2, 0, -2, 0), (0, *[-1] * 108)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x9i109i", *sum(numbers, ()))
    table = struct.pack("<128i", -3, -2, *range(3, 10), -2, *[-1] * 118)
    entries = entry("Root Entry", 5, 1, -2, 0) + entry("WordDocument", 2, -1, 2, 4096)
    return header + table + entries.ljust(512, b"\0") + stream.ljust(4096, b"\0")


def as_mhtml(page):
    (archive := EmailMessage()).set_content(page, "html", cte="base64")
    return archive.as_bytes()


FORMS = {
    "strict.docx": as_strict(as_docx(LINES)),
    "page.doc": PAGE.encode("gbk"),
    "wide.doc": PAGE.encode("utf-16"),
    "page.docx": PAGE,
    "archive.doc": as_mhtml(PAGE),
    "compound.doc": as_compound_file(PAGE.encode("gbk")),
    "rich.DOC": as_rtf(LINES),
    "rich.rtf": as_rtf(LINES),
    "new.doc": as_docx(LINES),
    "text.doc": "\r\n".join(LINES).encode("gbk"),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_file_is_read_as_what_it_is(name):
    [article], [judgment] = read(name, FORMS[name]), judgments(name, FORMS[name])
    assert [article.title, *article.paragraphs] == LINES
    assert "".join(sentence.text for sentence in judgment.sentences) == LINES[1]


def test_a_strict_file_keeps_its_styles():
    assert (
        read("a.docx", as_strict(as_docx(["桥通了。", "大家来看。"], "Title")))[0].title
        == "桥通了。"
    )


@given(prose.paragraphs)
def test_paragraphs_come_back_from_rtf(paragraphs):
    assert read("a.rtf", as_rtf(["渡口", *paragraphs]))[0].paragraphs == paragraphs


@pytest.mark.parametrize(
    ("rtf", "text"),
    [
        (rb"\ansicpg950 \'b3\'5c\'a5\\" + b"\r\n" + rb"\'a4@\'a1C", "許功一。"),
        (rb"\ansicpg1252{\fonttbl{\f1\fcharset134 A;}}caf\'e9{\f1 \'b2\'e8}", "café茶"),
        (rb"\ansicpg1252{\fonttbl{\f1\fcharset134 A;}}\loch\f0\dbch\af1 \'b2\'e8", "茶"),
        (rb"\uc2\u33590\'b2\'e8{\uc0\u33590 x}\u33590??y", "茶茶x茶y"),
        (rb"{\field{\*\fldinst HYPERLINK a}{\fldrslt b}}{\pict\bin2 }}}\{c\}", "b{c}"),
        (rb"\trowd a\cell b\cell\row", "a b"),
    ],
    ids=["Big5", "a font's code page", "an East Asian font", "Unicode", "no text", "table"],
)
def test_the_ways_in_which_rtf_is_written(rtf, text):
    assert read("a.rtf", rb"{\rtf1" + rtf + b"}")[0].paragraphs == [text]


def test_what_word_does_not_show_of_rtf_is_reported():
    rtf = rb"{\rtf1{\header top}a{\v secret}b\v x\v0 c{\deleted gone}{\*\footnote\plain note}.}"
    [article] = read("a.rtf", rtf)
    assert article.paragraphs == ["abc."]
    assert reasons(article) == [
        ("Page header or footer", "top"),
        *(("Hidden text", "secret"), ("Hidden text", "x")),
        *(("Deleted text", "gone"), ("Footnote or endnote", "note")),
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.doc", as_compound_file(b"\xec\xa5\xc1\x00"), "save it as .docx"),
        ("a.doc", "<?xml version='1.0'?><w:wordDocument/>", "save it as .docx"),
        ("a.doc", as_rtf(LINES)[:-20], "cut short"),
        ("a.rtf", "文", "not an RTF file"),
        ("a.rtf", r"{\rtf1" + "{" * 300, "nested over 200"),
        ("a.rtf", r"{\rtf1\ansicpg950 \'ff\'ff\'ff}", "code page 950"),
    ],
    ids=range(6),
)
def test_refusals(name, data, cause):
    assert cause in str(*read(name, data))
