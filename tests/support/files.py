import csv
import io
import json
import zipfile

import docx
import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import etree

from annotate.formats.files import File
from annotate.formats.options import Reading, ReadOptions
from annotate.formats.readers import read_articles, read_judgments


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def in_memory(name, data):
    return File(name, lambda: io.BytesIO(as_bytes(data)))


def as_upload(name, data):
    return SimpleUploadedFile(name, as_bytes(data))


def read(name, data, reader=read_articles, *, with_labels=True, **options):
    """Every document and refusal that one file gives."""
    reading = Reading(ReadOptions(**options), {})
    return list(reader([in_memory(name, data)], with_labels=with_labels, reading=reading))


def judgments(name, data, **options):
    return read(name, data, read_judgments, **options)


def saved(document):
    """The bytes of a Word document or an Excel workbook."""
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def as_docx(lines, first_style=None):
    document = docx.Document()
    for number, line in enumerate(lines):
        document.add_paragraph(line, None if number else first_style)
    return saved(document)


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return saved(book)


def as_csv(rows, **dialect):
    csv.writer(stream := io.StringIO(), **dialect).writerows(rows)
    return stream.getvalue()


def as_jsonl(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def canonical(xml):
    return etree.tostring(etree.fromstring(xml), method="c14n")


def wrapped(paragraphs, width, indent="　　"):
    """Their lines, cut after `width` characters."""
    texts = [indent + paragraph for paragraph in paragraphs]
    return [text[at : at + width] for text in texts for at in range(0, len(text), width)]


def reasons(document):
    """What was left out of it, as pairs of a reason and a text."""
    return [(part.reason["en"], part.text) for part in document.left_out]


def as_rtf(lines):
    """As WordPad writes it: GBK where that will do, and else Unicode."""

    def escaped(character):
        if data := character.encode("gbk", "ignore"):
            return "".join(f"\\'{byte:02x}" for byte in data)
        halves = memoryview(character.encode("utf-16")[2:]).cast("h")
        return "".join(f"\\u{half}?" for half in halves)

    text = "".join("".join(map(escaped, line)) + "\\par\r\n" for line in lines)
    return (
        r"{\rtf1\ansi\ansicpg936\deff0{\fonttbl{\f0\fnil\fcharset134 SimSun;}}\pard " + text + "}"
    )
