import json

import pytest
from django.core.management import CommandError

from annotate.formats.readers import read_judgments
from tests.support.events import event
from tests.support.files import as_jsonl, in_memory
from tests.support.judgments import EVIDENCE, FACTS, JUDGMENT, as_line, crime

UNCLOSED = "经审理查明，张某盗窃手机。"


@pytest.fixture
def heads(wenmai, tiny_tagger_model, tmp_path):
    def run(text, *flags):
        (tmp_path / "a.txt").write_text(text, encoding="gb18030")
        printed = wenmai("heads", tmp_path / "a.txt", "--model", tiny_tagger_model, *flags)
        return [json.loads(line) for line in printed.splitlines()]

    return run


def test_a_judgment_gives_a_line_for_each_sentence_of_its_facts(heads):
    lines = heads(JUDGMENT)
    assert [(line["document"], line["text"]) for line in lines] == [("a.txt", f) for f in FACTS]
    assert list(lines[1]["units"][0]) == ["start", "end", "head", "pattern", "confidence"]


def test_what_was_left_out_and_the_readers_doubts_go_to_standard_error(heads, capsys):
    heads(JUDGMENT)
    said = capsys.readouterr().err
    assert f"Evidence: Text was left out (places: 1; characters: {len(EVIDENCE)})" in said
    [judgment] = read_judgments([in_memory("a.txt", UNCLOSED)])
    assert len(heads(UNCLOSED)) == len(judgment.sentences)
    assert f"a.txt: {judgment.warnings[0]['en']}" in capsys.readouterr().err


def test_a_line_is_split_as_a_sentence_and_not_as_a_unit(heads):
    text = "张某盗窃手机，李某抢劫他人。\n"
    assert [len(line["units"]) for line in heads(text * 2, "--sentences")] == [2, 2]
    [line] = heads(text, "--units", "--explain")
    assert (len(line["units"]), len(line["starts"])) == (1, 14)


def test_a_judgment_without_facts_is_refused_unless_it_is_taken_whole(heads, capsys):
    text = "被告人张某，住青禾县。李某抢劫他人。"
    with pytest.raises(CommandError, match="--whole"):
        heads(text)
    assert "a.txt: No facts section was found" in capsys.readouterr().err
    assert len(heads(text, "--whole")) == 2


def test_an_unreadable_file_fails_the_command(heads, capsys):
    with pytest.raises(CommandError, match="1 could not be read"):
        heads("")
    assert "a.txt: The file is empty." in capsys.readouterr().err


def test_train_and_evaluate_tell_the_kind_from_the_files(
    wenmai, corpus, tiny_tagger_model, tmp_path
):
    wenmai("train", corpus, "--parent", tiny_tagger_model, "--out", tmp_path / "model")
    (new := tmp_path / "new.jsonl").write_text(as_jsonl(as_line(crime(n)) for n in range(300, 320)))
    result = json.loads(wenmai("evaluate", corpus, new, "--model", tmp_path / "model", "--json"))
    assert "left out, as it was trained" in result["method"]
    assert result["sentences"] <= 20
    assert result["whole_sentences"]["f"] > 90


def test_cross_validation_scores_units_and_sentences(wenmai, corpus, tiny_encoder):
    printed = wenmai("evaluate", corpus, "--folds", 2, "--encoder", tiny_encoder).splitlines()
    assert "2-fold cross-validation" in printed[0]
    assert [line[:15].strip() for line in printed[2:]] == ["given units", "whole sentences"]


def test_evaluate_scores_arguments_where_both_sides_have_them(
    wenmai, tiny_argument_model, tiny_tagger_model, tmp_path
):
    (new := tmp_path / "new.jsonl").write_text(as_jsonl(as_line(event(n)) for n in range(300, 320)))
    result = json.loads(wenmai("evaluate", new, "--model", tiny_argument_model, "--json"))
    assert min(one["f"] for one in result["arguments"].values()) > 95
    assert "F, given heads" in wenmai("evaluate", new, "--model", tiny_argument_model)
    assert "arguments" not in wenmai("evaluate", new, "--model", tiny_tagger_model)
    wenmai("heads", new, "--model", tiny_argument_model, "--out", out := tmp_path / "out.jsonl")
    result = json.loads(wenmai("evaluate", new, "--predictions", out, "--json"))
    assert result["arguments"]["f"] > 95
