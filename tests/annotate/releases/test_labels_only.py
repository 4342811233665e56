import base64
import json
import re
import zlib
from pathlib import Path

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from annotate.config.commands import WenmaiCommand
from annotate.corpus.imports import import_files
from annotate.formats.labels_only import sealing
from annotate.formats.labels_only.passages import fold
from annotate.projects.services import configure, create_project
from inference.schemes.declarations import from_declarations
from tests.support.api import release
from tests.support.api import save as answer
from tests.support.clauses import RS4, SEGMENTS
from tests.support.corrections import correct, mask
from tests.support.events import event
from tests.support.files import as_csv, as_docx, as_jsonl, in_memory, zipped
from tests.support.judgments import CLOSING, FACTS, JUDGMENT, as_line
from tests.support.texts import (
    DATELINE,
    PARAGRAPHS,
    PLAIN,
    RIVAL,
    TITLE,
    XML,
    as_record,
    two_subjects,
)

pytestmark = pytest.mark.django_db

RECORDS = [
    as_record(two_subjects(seed)) | {"name": name, "lead": "另写的导语", "栏目": "乡村新貌"}
    for seed, name in enumerate(["news_001", "春茶开采了", "news_003"])
]
LINES = [as_line(event(seed)) | {"document": f"case-{seed // 4}"} for seed in range(12)]
LINES[0]["metadata"] = {"案由": "入户盗窃"}
CLAUSES = from_declarations([("cause", "rst"), ("detail", "rst"), ("list", "multinuc")])
EARLIER = Path(__file__).parents[1] / "backups" / "labels_only_1"


def add(project, files):
    list(import_files(project, [in_memory(*file) for file in files.items()], gold=True))


def save(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def chinese_pairs(*texts):
    return set(re.findall("(?=([^\0-\xff]{2}))", "\n".join(map(fold, texts))))


@pytest.fixture
def articles(project):
    commented = XML.replace("<TEXT>", "<!-- 初稿写的是云岭 --><TEXT>")
    add(project, {f"{TITLE}.xml": commented, "乡村.jsonl": as_jsonl(RECORDS)})
    return {
        "z.docx": as_docx([DATELINE, *PARAGRAPHS]),
        "b/1.txt": "\r\n　　".join(RECORDS[2]["paragraphs"]).replace("，", ",").encode("gbk"),
        "a.csv": as_csv([["正文"], *(["".join(one["paragraphs"])] for one in RECORDS[1::-1])]),
    }


@pytest.fixture
def clauses(db):
    add(
        create_project("虚构语料", kind="articles", unit="clause", scheme=CLAUSES),
        {"雨停.rs4": RS4},
    )
    return {"a.html": f"<p>{''.join(SEGMENTS).replace(' ', '').replace('<', '&lt;')}</p>"}


@pytest.fixture
def judgments(db):
    add(create_project("虚构语料", kind="judgments"), {"张某盗窃案.jsonl": as_jsonl(LINES)})
    return {"a.jsonl": as_jsonl({"句子": line["text"]} for line in reversed(LINES))}


@pytest.fixture
def export(wenmai, tmp_path, monkeypatch):
    monkeypatch.setattr(WenmaiCommand, "migrate", lambda command: None)  # it takes the longest

    def export(name, format, *flags):
        wenmai("export_corpus", "虚构语料", "--format", format, "--out", tmp_path / name, *flags)
        return tmp_path / name

    return export


@pytest.mark.parametrize(
    ("corpus", "formats"),
    [
        ("articles", "mcdtb rs3 rs4 dis rsd disrpt jsonl"),
        ("clauses", "rs3 rs4 dis rsd disrpt jsonl"),
        ("judgments", "jsonl csv brat bio conll"),
    ],
)
def test_every_format_holds_no_wording_and_is_restored_from_another_copy(
    request, wenmai, export, tmp_path, corpus, formats, django_assert_num_queries
):
    copy = save(tmp_path / "copy", request.getfixturevalue(corpus))
    for format in formats.split():
        split = "--split", 50, 0, 50
        whole = contents(export(format, format, *split))
        bare = export(f"{format}-labels", format, *split, "--labels-only")
        assert chinese_pairs(*contents(bare), *map(bytes.decode, contents(bare).values())) == set()
        with django_assert_num_queries(0):
            wenmai("restore_text", bare, copy, "--out", tmp_path / f"{format}-again")
        assert contents(tmp_path / f"{format}-again") == whole


@pytest.mark.parametrize(
    ("corpus", "formats"), [("articles", "mcdtb rs3 jsonl"), ("judgments", "csv brat bio conll")]
)
def test_an_export_serves_as_the_copy(request, wenmai, export, tmp_path, corpus, formats):
    request.getfixturevalue(corpus)
    bare, whole = export("labels", "jsonl", "--labels-only"), contents(export("whole", "jsonl"))
    for format in formats.split():
        wenmai("restore_text", bare, export(format, format), "--out", tmp_path / "again")
        assert contents(tmp_path / "again") == whole


def test_a_release_quotes_no_text_anywhere(project, admin, articles, item_of_two, wenmai, tmp_path):
    scheme = project.scheme
    scheme["labels"][0]["examples"] = {"en": "雨量计", "zh": "雨量计"}
    scheme["labels"][0]["definitions"] = {"en": "A list.", "zh": f"几件并排。如{PARAGRAPHS[2]}"}
    configure(project, description=f"地方新闻。例如{TITLE}。", licence="MIT")
    project.save()
    options = {"per_annotator": True, "anonymous": True}
    files = release(admin, project, "mcdtb", labels_only=True, **options)
    wording = re.findall("(?=([\u3400-\u9fff]{4}))", XML + as_jsonl(RECORDS) + "有争议的稿件")
    assert [run for run in wording if any(run.encode() in data for data in files.values())] == []
    assert "雨量计" not in files["manifest.json"].decode()
    card = files["README.md"].decode()
    assert all(part in card for part in ("地方新闻。…", "几件并排。…", "wenmai restore_text"))
    lines = [json.loads(line) for line in files["final/labels.jsonl"].splitlines()]
    assert [line["name"] == line["checksum"] for line in lines] == [True, False, True, False]
    assert lines[1]["nodes"] == RECORDS[0]["nodes"]

    save(tmp_path, {"v1.zip": zipped(files), "copy.zip": zipped(articles)})
    wenmai("restore_text", tmp_path / "v1.zip", tmp_path / "copy.zip", "--out", tmp_path / "again")
    whole = release(admin, project, "mcdtb", **options)
    del whole["README.md"], whole["manifest.json"]
    assert contents(tmp_path / "again") == whole
    assert any(name.startswith("annotators/") for name in whole)


@pytest.fixture
def item_of_two(project, annotator, colleague):
    """A disputed article, which the manifest lists as left out."""
    configure(project, double_percent=100)
    text = "\n".join(["另一个标题", *PARAGRAPHS[::-1]])
    list(import_files(project, [in_memory("有争议的稿件.txt", text)], gold=False))
    answer(annotator, item := project.items.latest("pk"), submit=True)
    answer(colleague, item, labels=RIVAL, submit=True)


def test_what_is_not_matched_is_named_and_the_rest_restored(
    articles, wenmai, export, tmp_path, capsys
):
    bare, whole = export("labels", "jsonl", "--labels-only"), export("whole", "jsonl")
    changed = PLAIN.replace("雨量计", "温度计")
    copy = save(tmp_path / "copy", {"改过.txt": changed, "a.csv": articles["a.csv"], "b.png": "?"})
    with pytest.raises(CommandError, match="2 of the texts could not be matched"):
        wenmai("restore_text", bare, copy, "--out", tmp_path / "again")
    unread, differing, missing = capsys.readouterr().err.splitlines()
    assert unread.startswith("b.png: ")
    assert re.fullmatch(r"[0-9a-f]{16}: 改过\.txt has some of it, .* missing: 3\.", differing)
    assert missing == "news_003: None of the files has this text."
    lines = (whole / "articles.jsonl").read_bytes().splitlines(keepends=True)
    assert contents(tmp_path / "again") == {"articles.jsonl": b"".join(lines[1:3])}


def test_a_corrected_text_is_restored_from_a_copy_with_or_without_the_correction(
    project, admin, articles, wenmai, export, tmp_path
):
    assert correct(admin, project.items.earliest("pk"), mask("云岭", "某山")).status_code == 200
    bare, whole = export("labels", "jsonl", "--labels-only"), export("whole", "jsonl")
    assert "某山" in (whole / "articles.jsonl").read_text()
    for number, copy in enumerate([save(tmp_path / "copy", articles), whole]):
        wenmai("restore_text", bare, copy, "--out", tmp_path / str(number))
        assert contents(tmp_path / str(number)) == contents(whole)


def test_a_judgment_s_other_passages_are_neither_needed_nor_held(db, wenmai, export, tmp_path):
    project = create_project("虚构语料", kind="judgments")
    add(project, {"a.jsonl": as_jsonl([{"text": text, "units": []} for text in FACTS])})
    item = project.items.get()
    item.content["text"] = JUDGMENT
    item.save()
    bare = export("labels", "jsonl", "--labels-only")
    for name, text in {"whole.txt": JUDGMENT, "facts.txt": "\n".join(FACTS)}.items():
        wenmai("restore_text", bare, save(tmp_path, {name: text}) / name, "--out", tmp_path / "out")
        assert contents(tmp_path / "out") == contents(export("whole", "jsonl"))
    assert CLOSING[1] not in (tmp_path / "out" / "a.jsonl").read_text()


def test_a_damaged_release_is_refused_and_writes_nothing(articles, wenmai, export, tmp_path):
    bare, copy = export("labels", "rs3", "--labels-only"), save(tmp_path / "copy", articles)
    text = (bare / "restore.json").read_text()
    data, sealed = json.loads(text), json.loads(text)["pieces"][0]["edits"]
    outside = {"texts": [], "edits": sealing.seal([("../a.txt", b"a")], "")}
    for broken, reason in [
        (text[:-99], "damaged"),
        (text.replace(sealed, sealed[4:]), "damaged"),
        (json.dumps(data | {"pieces": [outside]}), "damaged"),
        (json.dumps(data | {"version": 2}), "a later Wenmai"),
    ]:
        (bare / "restore.json").write_text(broken)
        with pytest.raises(CommandError, match=f"labels: .*{reason}"):
            wenmai("restore_text", bare, copy, "--out", tmp_path / "again")
    with pytest.raises(CommandError, match="not the folder or zip of one labels-only release"):
        wenmai("restore_text", copy, bare, "--out", tmp_path / "again")
    assert not (tmp_path / "again").exists()


def test_it_takes_the_place_of_an_export_with_the_texts(articles, export):
    export("out", "mcdtb")
    assert set(contents(export("out", "mcdtb", "--labels-only"))) == {
        "labels.jsonl",
        "restore.json",
    }


def test_a_release_of_the_first_version_is_restored(wenmai, tmp_path):
    copy = save(tmp_path / "copy", {"a.txt": PLAIN})
    wenmai("restore_text", EARLIER, copy, "--out", tmp_path / "again")
    assert (tmp_path / "again" / "a.xml").read_bytes() == (EARLIER / "a.xml").read_bytes()


@given(piece=st.text("甲乙丙丁𠮷，,a \n", max_size=60), text=st.text("甲乙丙𠮷,a", max_size=30))
def test_edits_give_the_piece_back_and_only_with_its_text(piece, text):
    sealed = sealing.seal([("a", piece.encode())], text)
    assert list(sealing.unseal(sealed, text, limit=9999)) == [("a", piece.encode())]
    packed = sealing._cipher(text).decrypt(base64.b64decode(sealed), None)
    assert not set(zlib.decompress(packed).decode()) & set(text) & set("甲乙丙𠮷")
    for other, limit in ((text + "丁", 9999), (text, len(piece) - 1)):
        with pytest.raises(ValueError):  # noqa: PT011
            list(sealing.unseal(sealed, other, limit=limit))
