"""`wenmai heads` and `wenmai parse` with --out. The texts are fictional."""

import fcntl
import json

import pytest
from django.core.management import CommandError

from annotate.articles.management.commands import parse
from annotate.formats.files import find_files
from annotate.formats.readers import read_judgments
from inference.predicate.tagger import Tagger
from tests.support.files import as_jsonl
from tests.support.judgments import FACTS, JUDGMENT
from tests.support.texts import PARAGRAPHS

INDENTED = JUDGMENT.replace("\n", "\r\n\r\n　　")


@pytest.fixture
def heads(wenmai, tmp_path, tiny_argument_model):
    rows = [
        {"id": n, "meta": {"罪名": ["抢劫"]}, "end": "2031", "全文": INDENTED} for n in range(3)
    ]
    (tmp_path / "in.jsonl").write_text(as_jsonl(rows))
    return lambda *flags: wenmai("heads", tmp_path, "--model", tiny_argument_model, *flags)


@pytest.fixture
def trees(wenmai, tmp_path, tiny_model):
    rows = [{"name": f"第{n}篇", "source": "青禾日报", "paragraphs": PARAGRAPHS} for n in range(3)]
    (path := tmp_path / "in.jsonl").write_text(as_jsonl(rows))
    return lambda *flags: wenmai("parse", path, "--model", tiny_model, *flags)


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def test_a_line_keeps_its_records_fields_and_its_place_in_the_records_text(heads):
    lines = lines_of(heads())
    assert [(line["id"], INDENTED[line["start"] : line["end"]]) for line in lines] == [
        (number, text) for number in range(3) for text in FACTS
    ]
    assert (lines[0]["meta"], lines[0]["metadata"]) == ({"罪名": ["抢劫"]}, {"end": "2031"})
    assert lines[1]["units"][0]["arguments"]


def test_the_results_import_as_the_judgments_that_they_came_from(heads, tmp_path):
    heads("--out", out := tmp_path / "out.jsonl")
    found = [(one.metadata["id"], len(one.sentences)) for one in read_judgments(find_files([out]))]
    assert found == [(0, 3), (1, 3), (2, 3)]


@pytest.mark.parametrize("more", [0, 5, 200])
def test_a_stopped_run_goes_on_where_its_file_ends(heads, tmp_path, monkeypatch, more):
    whole, out = heads().encode(), tmp_path / "out.jsonl"
    out.write_bytes(whole[: sum(map(len, whole.splitlines(keepends=True)[:7])) + more])
    tagged, score = [], Tagger.score
    monkeypatch.setattr(
        Tagger, "score", lambda *args, **kw: tagged.extend(args[1]) or score(*args, **kw)
    )
    assert heads("--out", out) == heads("--out", out) == ""
    assert tagged == FACTS[1:]
    assert [(line["id"], line["text"]) for line in lines_of(out.read_text())] == [
        (line["id"], line["text"]) for line in lines_of(whole)
    ]


def test_other_results_and_other_files_are_left_alone(heads, tmp_path, tiny_tagger_model):
    heads("--out", out := tmp_path / ".out.jsonl")
    written = out.read_text()
    for text, flags in [
        (written, ["--model", tiny_tagger_model]),
        (written, ["--whole"]),
        (written * 2, []),
        ("a note", []),
    ]:
        out.write_text(text)
        with pytest.raises(CommandError, match="is not from these inputs"):
            heads("--out", out, *flags)
        assert out.read_text() == text
    with out.open() as held, pytest.raises(CommandError, match="Another run"):
        fcntl.flock(held, fcntl.LOCK_EX) or heads("--out", out)


def test_parses_keep_their_fields_and_go_on_too(trees, tmp_path):
    whole, out = trees(), tmp_path / "out.jsonl"
    first = lines_of(whole)[0]
    assert (first["name"], first["source"]) == ("第0篇", "in.jsonl:1")
    assert first["metadata"] == {"source": "青禾日报"}
    out.write_text(whole[:-30])
    trees("--out", out)
    assert out.read_text() == whole
    with pytest.raises(CommandError, match="is one of the inputs"):
        trees("--out", tmp_path / "in.jsonl")


def test_a_folder_of_files_goes_on_after_ctrl_c(trees, tmp_path, monkeypatch):
    out, built, build = tmp_path / "out", [], parse.build

    def stopping(*args, **options):
        built.append(args)
        if len(built) == 3:
            raise KeyboardInterrupt
        return build(*args, **options)

    monkeypatch.setattr(parse, "build", stopping)
    monkeypatch.setattr(parse, "ARTICLES_AT_ONCE", 1)
    with pytest.raises(CommandError, match="goes on from here"):
        trees("--format", "mcdtb", "--out", out)
    (out / "第1篇.xml").unlink()
    trees("--format", "mcdtb", "--out", out)
    assert len(built) == 5
    assert sorted(path.name for path in out.iterdir()) == [f"第{n}篇.xml" for n in range(3)]
