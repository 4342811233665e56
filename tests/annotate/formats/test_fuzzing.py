"""Whatever a file holds, each reader gives documents that can be stored and written, or reasons."""

import io
import json
import zipfile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from annotate.articles.kind import Articles
from annotate.formats.files import Refusal
from annotate.formats.judgments import bio, brat_writer
from annotate.formats.judgments.judgment import Sentence
from annotate.formats.readers import RECORDS as READERS
from annotate.formats.readers import TAGGED_SENTENCES, article_readers, judgment_readers
from annotate.formats.trees.reading import READERS as SEGMENTED
from annotate.projects.kinds import get_kind, kind_names, read_documents
from inference.schemes import ARGUMENTS, GCDT
from tests.support.clauses import DIS, RS3, RS4, RSD, TOK
from tests.support.events import event
from tests.support.files import (
    as_bytes,
    as_csv,
    as_docx,
    as_rtf,
    as_xlsx,
    in_memory,
    wrapped,
    zipped,
)
from tests.support.judgments import JUDGMENT, as_line, crime
from tests.support.pdfs import printed
from tests.support.texts import LABELS, PARAGRAPHS, PLAIN, XML

ROWS = [["标题", "正文", "年份"], ["虚构", PLAIN, 2031], ["判决", JUDGMENT, None]]
RECORDS = [
    {"title": "虚构", "dateline": "", "paragraphs": PARAGRAPHS, "metadata": {"年": 1}, **LABELS},
    as_line(crime(0)) | {"meta": {"罪名": ["盗窃"]}},
    {"id": 1, "data": {"text": f"<p>{JUDGMENT}</p>", "items": [{"text": ["甲。"]}]}},
    {"fact": JUDGMENT, "title": "判决"},
]
SAMPLES = {
    ".txt": JUDGMENT,
    ".xml": XML,
    ".rs3": RS3,
    ".rs4": RS4,
    ".dis": DIS.replace("cause", "causal-cause"),
    ".rsd": RSD.replace("cause", "causal-cause"),
    ".tok": TOK * 2,
    ".rtf": as_rtf(JUDGMENT.splitlines()),
    ".mht": f"MIME-Version: 1.0\nContent-Type: text/html\n\n<p>{JUDGMENT}",
    ".jsonl": "\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS),
    ".json": json.dumps(RECORDS, indent=1),
    ".csv": as_csv(ROWS),
    ".tsv": as_csv(ROWS, delimiter="\t"),
    ".bio": bio.write(as_line(crime(0))) * 2,
    ".docx": as_docx(PLAIN.splitlines()),
    ".xlsx": as_xlsx(ROWS),
    ".pdf": printed(wrapped(JUDGMENT.splitlines(), 30), lines_a_page=5),
    ".html": f"<html><title>虚构</title><nav><a>首页</a></nav><h1>判决</h1><p>{JUDGMENT}</p><br>",
    ".md": f"---\ntitle: 虚构\n---\n# 判决\n\n1. **甲**[乙](a)\n\n|丙|\n|-|\n|丁|\n\n> {JUDGMENT}",
    ".sgml": f"<DOC id=1><BODY><HEADLINE>虚构</HEADLINE><TEXT><P>{JUDGMENT}</TEXT></BODY></DOC>"
    * 2,
    ".zip": zipped({"a.txt": PLAIN, "文/b.xml": XML}),
}
AWKWARD = [
    "\0",
    "\r",
    "\n\n",
    '"',
    "\t",
    "\\ud800",
    "1e999",
    "-1",
    "9" * 30,
    "[",
    "<a>",
    "&#0;",
    "𠮷",
]

pieces = st.binary(max_size=3) | st.sampled_from(AWKWARD).map(str.encode)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=4,
) | st.sampled_from(["\0", "\ud800", "\uffff", 10**30])


@st.composite
def damaged(draw, data):
    """With a few pieces cut out or put in, mostly between characters."""
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.randoms(use_true_random=True)).randint(0, len(data))
        start = len(data[:at].rstrip(bytes(range(0x80, 0xC0)))) - 1 if at else 0
        data = data[:start] + draw(pieces) + data[start + draw(st.sampled_from([0, 0, 1, 3, 60])) :]
    return data


@st.composite
def altered(draw, value):
    """A JSON value with one part, at any depth, replaced."""
    if not (value and isinstance(value, dict | list)) or draw(st.integers(0, 4)) == 4:
        return draw(values)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = draw(altered(value[key]))
    return copy


def check(name, data):
    for kind in (*map(get_kind, kind_names()), Articles(GCDT.to_dict(), {"unit": "clause"})):
        for found in read_documents(kind, [in_memory(name, data)]):
            if isinstance(found, Refusal):
                assert found.source.startswith(name)
                stored = [found.source, found.error.message]
            else:
                stored = [found.source, found.stem, found.title, found.content, found.metadata]
                if found.labels is not None:
                    stored.append(kind.clean(found.content, found.labels, complete=True))
                    for format, write in kind.files.writers.items():
                        if not kind.files.obstacle(format):
                            assert all(b"".join(pieces) for _, pieces in write([found]))
            # PostgreSQL stores neither a NUL nor half of a surrogate pair.
            text = json.dumps(stored, ensure_ascii=False, allow_nan=False).encode()
            assert b"\\u0000" not in text.replace(b"\\\\", b"")


def test_every_reader_has_a_sample():
    readers = READERS | dict.fromkeys(TAGGED_SENTENCES, bio.read) | SEGMENTED
    assert {readers[suffix] for suffix in SAMPLES if suffix != ".zip"} == set(readers.values())
    assert {*readers, ".ann"} == {
        *article_readers(scheme=GCDT),
        *judgment_readers(scheme=ARGUMENTS),
    }


@pytest.mark.parametrize("suffix", SAMPLES)
@given(data=st.data())
def test_a_damaged_file(suffix, data):
    check(f"a{suffix}", data.draw(damaged(as_bytes(SAMPLES[suffix]))))


@pytest.mark.parametrize(("suffix", "part"), [(".docx", "document.xml"), (".xlsx", "sheet1.xml")])
@given(data=st.data())
def test_damage_inside_an_office_file(suffix, part, data):
    archive = zipfile.ZipFile(io.BytesIO(SAMPLES[suffix]))
    members = {name: archive.read(name) for name in archive.namelist()}
    [name] = [name for name in members if name.endswith(part)]
    members[name] = data.draw(damaged(members[name]))
    check(f"a{suffix}", zipped(members, zipfile.ZIP_STORED))


@given(data=st.data())
def test_a_damaged_standoff(data):
    example = event(1)
    text, standoff = brat_writer.write([Sentence(example.text, units=example.units)] * 2)
    check("a.zip", zipped({"a.txt": text, "a.ann": data.draw(damaged(standoff))}))


@given(st.lists(st.sampled_from(RECORDS).flatmap(altered), min_size=3, max_size=6))
@example([RECORDS[0] | {"nodes": [LABELS["nodes"][0] | {"relation": "\0\ud800"}]}])
def test_records_with_wrong_values(records):
    check("a.jsonl", "\n".join(map(json.dumps, records)))
