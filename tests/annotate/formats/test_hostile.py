"""Files made to do harm, imported by the real command under a cap on memory and processor time."""

import io
import os
import resource
import shutil
import struct
import subprocess
import zipfile

import pytest

from annotate.formats.zips import MB
from tests.support.files import as_bytes, as_docx, as_xlsx, zipped
from tests.support.installation import WENMAI
from tests.support.pdfs import as_pdf
from tests.support.texts import PLAIN, XML

MEMORY, SECONDS = 500 * MB, 60
LAUGHS = "<!DOCTYPE a [<!ENTITY e0 '哈'>" + "".join(
    f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(10)
)


def with_part(office, name, change):
    archive = zipfile.ZipFile(io.BytesIO(office))
    members = {member: archive.read(member) for member in archive.namelist()}
    return zipped(members | {name: change(members[name].decode())})


def with_entities(declarations, root, word):
    def change(xml):
        return xml.replace(f"<{root}", f"{declarations}]><{root}", 1).replace(word, "&e10;")

    return change


def declaring(size, data):
    """The zip, with this size given for its one member."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


@pytest.fixture
def files(tmp_path):
    """Each file with the cause that it must be refused for."""
    (tmp_path / "private").write_text("不得读取")
    outside = f"<!DOCTYPE a [<!ENTITY e10 SYSTEM '{(tmp_path / 'private').as_uri()}'>"
    word, excel = as_docx(["MARK"]), as_xlsx([["正文"], ["MARK"]])
    body, sheet = "word/document.xml", "xl/worksheets/sheet1.xml"
    bomb = zipped({"a.txt": bytes(60 * MB)})
    return {
        "large.zip": (bomb, "over 50 MB"),
        "vast.zip": (declaring(2**31, bomb), "unpack to 500 MB"),
        "lying.zip": (declaring(100, bomb), "cannot be opened"),
        "nested.zip": (zipped({"a.zip": bomb}), "type of file cannot be read"),
        "bomb.docx": (with_part(word, body, lambda xml: xml + " " * 60 * MB), "unpack to"),
        "dense.docx": (
            with_part(word, body, lambda xml: xml.replace("<w:p>", "<a/>" * 3 * MB + "<w:p>")),
            "tags or values",
        ),
        "laughs.xml": (with_entities(LAUGHS, "DOC", "虚构")(XML), "DTD"),
        "outside.xml": (with_entities(outside, "DOC", "虚构")(XML), "DTD"),
        "laughs.docx": (with_part(word, body, with_entities(LAUGHS, "w:document", "MARK")), ""),
        "outside.docx": (with_part(word, body, with_entities(outside, "w:document", "MARK")), ""),
        "laughs.xlsx": (
            with_part(excel, sheet, with_entities(LAUGHS, "worksheet", "MARK")),
            "not a sound",
        ),
        "dense.xml": (XML.replace("<NOTE>", "<a/>" * 3 * MB + "<NOTE>"), "tags or values"),
        "dense.jsonl": ('{"a":[' + "[]," * 3 * MB + "0]}", "tags or values"),
        "dense.csv": ("正文\n" + "文," * 6 * MB, "tags or values"),
        "dense.txt": ("文\n" * 3 * MB, "tags or values"),
        "bomb.pdf": (as_pdf([[" " * 101 * MB]], is_packed=True), "too much is drawn"),
        "deep.html": ("<div>" * 10**5 + "文", "nested too deeply"),
        "deep.md": (">" * 10**5 + "文", "nested too deeply"),
        "deep.xml": ("<DOC>" + "<a>" * 10**6, "XML is broken"),
        "deep.jsonl": ('{"a":' * 10**6, "not valid JSON"),
        "deep.json": ("[" * 10**6, "not valid JSON"),
        "meta.jsonl": ('{"text":"文","a":' + "[" * 500 + "]" * 500 + "}", "nested too deeply"),
    }


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def test_each_is_refused_and_no_path_leaves_its_folder(tmp_path, files, migrated):
    shutil.copytree(migrated.parent, tmp_path / "home")
    (folder := tmp_path / "in").mkdir()
    for name, (data, _) in files.items():
        (folder / name).write_bytes(as_bytes(data))
    escapes = {"../../up.xml": XML, f"{tmp_path}/root.xml": XML.replace("青禾", "白石")}
    (folder / "paths.zip").write_bytes(zipped(escapes | {"..\\back.txt": PLAIN[1:]}))
    own = {"WENMAI_HOME": str(tmp_path / "home"), "DATABASE_URL": "", "CELERY_BROKER_URL": ""}
    options = {"env": os.environ | own | {"OPENBLAS_NUM_THREADS": "1"}, "text": True, "cwd": folder}

    command = [WENMAI, "import_corpus", "a", folder, "--kind", "articles", "--gold"]
    ended = subprocess.run(command, capture_output=True, preexec_fn=cap, **options)
    assert "Traceback" not in ended.stderr
    assert "emory" not in ended.stderr
    for name, (_, cause) in files.items():
        [line] = [
            line for line in ended.stderr.splitlines() if line.startswith((f"{name}:", f"{name}/"))
        ]
        assert cause in line
    assert f"{len(files)} refused" in ended.stdout

    command = [WENMAI, "export_corpus", "a", "--format", "mcdtb", "--out", tmp_path / "a" / "b"]
    subprocess.run(command, check=True, **options)
    written = {path for path in tmp_path.rglob("*.xml") if folder not in path.parents}
    assert written == {tmp_path / "a" / "b" / name for name in ("up.xml", "root.xml")}
