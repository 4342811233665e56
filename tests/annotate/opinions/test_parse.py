"""`wenmai parse` with another system's trees, and with a language model."""

import json
from dataclasses import replace

import pytest
from django.core.management import CommandError

from annotate.formats.readers import read_articles
from tests.support.files import as_jsonl, in_memory
from tests.support.language_model import completion
from tests.support.texts import PLAIN, XML, as_record, two_subjects


@pytest.fixture
def parse(wenmai, tmp_path, tiny_model):
    (tmp_path / "文.txt").write_text(PLAIN)

    def run(*flags):
        return json.loads(
            wenmai("parse", tmp_path / "文.txt", "--model", tiny_model, *flags) or "0"
        )

    return run


def test_an_opinion_is_matched_by_its_text(parse, tmp_path, capsys):
    (tmp_path / "他.xml").write_text(XML.replace("今天建成", "今天 建成"))
    (tmp_path / "别.jsonl").write_text(json.dumps(as_record(two_subjects(1))))
    alone, both = parse(), parse("--opinion", tmp_path / "他.xml", "--trust", 3)
    assert (both["opinions"], "opinions" in alone) == (["他"], False)
    assert {"source": "他", "relation": "Evaluation"} in both["nodes"][0]["disagreement"]
    assert both["nodes"][0]["ranking"] != alone["nodes"][0]["ranking"]
    assert parse("--opinion", tmp_path / "别.jsonl")["nodes"] == alone["nodes"]
    assert "Texts on which 别 has no opinion: 1." in capsys.readouterr().err
    with pytest.raises(CommandError, match="holds no labelled articles"):
        parse("--opinion", tmp_path / "文.txt")


def test_its_summaries_go_into_the_files(parse, tmp_path):
    (tmp_path / "他.xml").write_text(XML)
    parse("--opinion", tmp_path / "他.xml", "--format", "mcdtb", "--out", tmp_path / "out")
    assert "<ABSTRACT>气象站建成，可以预警霜冻。" in (tmp_path / "out/文.xml").read_text()


def test_a_language_model_gets_examples_but_neither_test_texts_nor_the_text_s_own(
    parse, model, tmp_path
):
    for part, seed in ("train", 1), ("test", 2):
        (tmp_path / "例" / part).mkdir(parents=True)
        (tmp_path / "例" / part / "a.jsonl").write_text(json.dumps(as_record(two_subjects(seed))))
    (tmp_path / "例/train/own.xml").write_text(XML.replace('山间气象站"', '气象站"'))
    first = parse("--llm", "--examples", tmp_path / "例")
    assert first["opinions"] == ["虚构-7b"]
    [request] = model.requests
    titles = [json.loads(m["content"])["title"] for m in request["messages"] if m["role"] == "user"]
    assert titles == ["虚构1", first["title"]]
    assert parse("--llm", "--examples", tmp_path / "例") == first
    assert len(model.requests) == 1


def test_when_it_is_down_the_local_tree_stands(parse, model, capsys):
    model.script = [(401, {}, {})]
    found = parse("--llm")
    assert (found["nodes"], found["opinions"]) == (parse()["nodes"], [])
    assert "refused the key" in capsys.readouterr().err


def test_it_needs_an_address(parse):
    with pytest.raises(CommandError, match="WENMAI_LLM_URL"):
        parse("--llm")


def test_other_examples_or_more_tokens_get_a_new_answer(parse, model, tmp_path, settings):
    model.script = [completion("{", "length")] * 2
    assert parse("--llm")["opinions"] == []
    settings.LANGUAGE_MODEL = replace(settings.LANGUAGE_MODEL, max_tokens=9000)
    assert parse("--llm")["opinions"] == ["虚构-7b"]
    (tmp_path / "例.jsonl").write_text(json.dumps(as_record(two_subjects(1))))
    parse("--llm", "--examples", tmp_path / "例.jsonl")
    assert "虚构1" in model.sent()


def test_a_run_goes_on_with_more_patience(parse, model, tmp_path, settings, capsys):
    parse("--llm", "--out", tmp_path / "out.jsonl")
    settings.LANGUAGE_MODEL = replace(settings.LANGUAGE_MODEL, timeout=900, concurrency=2)
    parse("--llm", "--out", tmp_path / "out.jsonl")
    assert "1 results were there" in capsys.readouterr().err


def test_an_opinion_is_never_overwritten(parse, tmp_path):
    (tmp_path / "他").mkdir()
    (tmp_path / "他/文.xml").write_text(XML)
    with pytest.raises(CommandError, match="is one of the inputs"):
        parse("--opinion", tmp_path / "他", "--format", "mcdtb", "--out", tmp_path / "他")
    assert (tmp_path / "他/文.xml").read_text() == XML


def test_its_output_reads_back_without_a_warning(parse, tmp_path):
    (tmp_path / "他.xml").write_text(XML)
    line = parse("--opinion", tmp_path / "他.xml")
    [article] = read_articles([in_memory("out.jsonl", as_jsonl([line]))])
    assert (list(article.warnings), article.labels.abstract) == ([], line["abstract"])


def test_opinions_of_one_name_are_told_apart(parse, tmp_path):
    for folder in "甲乙":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "他.xml").write_text(XML)
    found = parse("--opinion", tmp_path / "甲/他.xml", "--opinion", tmp_path / "乙/他.xml")
    assert len(set(found["opinions"])) == 2
