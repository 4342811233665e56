import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

from annotate.formats import files
from annotate.formats.article import Article
from annotate.formats.names import UniqueNames, stem_of
from annotate.formats.readers import read_articles
from tests.support.files import as_bytes, read, zipped
from tests.support.pdfs import PICTURE, as_pdf
from tests.support.texts import PLAIN, XML


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("旧.doc", b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("扫描.pdf", as_pdf([[PICTURE]]), "no text layer"),
        ("照片.png", b"\x89PNG", "type of file cannot be read"),
        ("改名.docx", b"\xd0\xcf\x11\xe0", "not a sound Word file"),
        ("改名.xlsx", zipped({"a.xml": "<a/>"}), "not a sound Excel file"),
        ("empty.txt", b"", "empty"),
        ("image.txt", b"\x89PNG\r\n\x1a\n\x00\xff\xd8\x80\xff", "not text"),
        ("cut.xml", XML[:500], "XML is broken"),
        ("inner.zip", zipped({"a.txt": PLAIN}), "type of file cannot be read"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value[:20],
)
def test_a_bad_member_is_named_and_the_rest_are_read(name, data, cause):
    first, refusal, last = read("batch.zip", zipped({"a.txt": PLAIN, name: data, "z.XML": XML}))
    assert isinstance(first, Article)
    assert isinstance(last, Article)
    assert refusal.source == f"batch.zip/{name}"
    assert cause in str(refusal)


@pytest.mark.parametrize(
    ("stem", "encoding"),
    [("气象站", "gbk"), ("学校", "gbk"), ("气象站", "utf-8"), ("桥", "utf-8"), ("café", "utf-8")],
)
def test_unflagged_zip_names_are_read_and_clutter_is_ignored(stem, encoding):
    name = stem.encode(encoding)
    holder = "x" * len(name)
    data = zipped({f"{holder}.txt": PLAIN, "__MACOSX/._a.txt": "?", "d/.DS_Store": "?", "d/": ""})
    assert [a.stem for a in read("a.zip", data.replace(holder.encode(), name))] == [stem]


@pytest.mark.parametrize(("written_for", "stem"), [(b"a.txt", "氣象站"), (b"renamed.txt", "a")])
def test_the_unicode_path_field_names_a_member_unless_it_is_stale(written_for, stem):
    field = struct.pack("<BI", 1, zlib.crc32(written_for)) + "氣象站.txt".encode()
    member = zipfile.ZipInfo("a.txt")
    member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    assert [a.stem for a in read("a.zip", zipped({member: PLAIN}))] == [stem]


def test_the_directory_of_a_zip64_is_measured(monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 0)
    data = zipped({"a.txt": PLAIN})
    data = data[:-10] + b"\xff" * 4 + data[-6:]  # the plain record defers to the Zip64 one
    assert isinstance(read("a.zip", data)[0], Article)
    monkeypatch.setattr("annotate.formats.zips.MAX_DIRECTORY_SIZE", 10)
    assert "Divide it" in str(*read("a.zip", data))


def test_a_document_knows_the_part_that_it_came_in(tmp_path):
    for name, data in {
        "train/a.txt": PLAIN,
        "train/b.xml": XML,
        "train/c.jsonl": '{"text": "甲。", "Split": "Validation"}',
        "other/d.zip": zipped({"corpus/TEST/e.txt": PLAIN, "f.txt": PLAIN}),
        "other/dev.zip": zipped({"g.txt": PLAIN}),
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(as_bytes(data))
    parts = {"a": "train", "b": "train", "c-1": "dev", "e": "test", "f": "", "g": "dev"}
    for paths in ([tmp_path], tmp_path.glob("*"), [*tmp_path.rglob("*.*")]):
        found = {a.stem: a.split for a in read_articles(files.find_files(paths))}
        assert found == parts


def test_a_library_is_imported_only_when_its_format_is_read():
    program = """
import io, sys
from annotate.formats.files import File
from annotate.formats.readers import read_articles
names = ["a.txt", "a.csv"]
assert len(list(read_articles(File(name, lambda: io.BytesIO(b"text\\na")) for name in names))) == 2
assert not {"docx", "markdown_it", "openpyxl", "pdfminer", "trafilatura"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.txt": PLAIN})[:-30], "cannot be opened"),
        (zipped({}), "holds no files"),
        (zipped({"a.txt": PLAIN}, zipfile.ZIP_BZIP2), "Deflate"),
    ],
    ids=["cut", "empty", "bzip2"],
)
def test_a_bad_zip_is_refused(data, cause):
    [refusal] = read("a.zip", data)
    assert cause in str(refusal)


@pytest.mark.parametrize(
    "limit",
    [
        "files.MAX_FILE_SIZE",
        "zips.MAX_UNPACKED_SIZE",
        "zips.MAX_ZIP_FILES",
        "zips.MAX_DIRECTORY_SIZE",
    ],
)
def test_each_limit_refuses(monkeypatch, limit):
    monkeypatch.setattr(f"annotate.formats.{limit}", 0)
    [refusal] = read("a.zip", zipped({"a.txt": PLAIN}))
    assert "Divide it" in str(refusal)


def test_folders_are_searched_and_a_missing_path_is_named(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "a.txt").write_text(PLAIN, encoding="utf-8")
    article, refusal = read_articles(files.find_files([tmp_path, tmp_path / "absent.txt"]))
    assert article.source == "deep/a.txt"
    assert str(refusal).endswith("absent.txt: There is no such file.")


def test_exported_names_stay_in_their_folder_and_never_collide():
    names = UniqueNames()
    sources = ["x.zip/../../a.txt", "b\\A.txt", "a-2.txt", "问?.txt"]
    taken = [names.take(stem_of(source), ".xml") for source in sources]
    assert taken == ["a.xml", "A-2.xml", "a-2-2.xml", "问_.xml"]
