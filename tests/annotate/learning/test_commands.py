import json

import pytest
from django.core.management import CommandError

from inference import load_parser


def test_train_writes_a_model_and_evaluate_says_what_it_saw(
    wenmai, treebank, tiny_encoder, tmp_path
):
    wenmai("train", treebank, "--out", tmp_path / "model", "--encoder", tiny_encoder)
    assert len(load_parser(tmp_path / "model").trained_on) == 12
    result = json.loads(wenmai("evaluate", treebank, "--model", tmp_path / "model", "--json"))
    assert "trained on 12 of these" in result["method"]
    assert result["parser"]["span"] > 90


def test_cross_validation_is_printed_beside_the_baseline(wenmai, treebank, tiny_encoder):
    printed = wenmai("evaluate", treebank, treebank, "--folds", 2, "--encoder", tiny_encoder)
    method, header, parser, baseline, _, work, mended, by_hand, _, trust, *_ = printed.splitlines()
    assert method.startswith("12 articles")
    assert header.split() == ["Span", "Nuclearity", "Relation"]
    assert baseline.startswith("left-joining baseline")
    assert float(parser.split()[-3]) > float(baseline.split()[-3])
    assert work.startswith("Corrections per article")
    assert float(mended.split()[-3]) <= float(by_hand.split()[-3])
    assert trust.startswith("Calibration error 0.")


@pytest.mark.django_db
def test_a_project_trains_a_model_onward(wenmai, treebank, tiny_model, tmp_path):
    wenmai("import_corpus", "语料", treebank, "--kind", "articles", "--gold")
    wenmai("train", "--project", "语料", "--parent", tiny_model, "--out", tmp_path / "child")
    assert (
        len(load_parser(tmp_path / "child").trained_on - load_parser(tiny_model).trained_on) == 12
    )


def test_files_without_trees_are_named(wenmai, tmp_path, capsys):
    (tmp_path / "a.txt").write_text("甲。\n乙。", encoding="utf-8")
    with pytest.raises(CommandError, match="Found no labels"):
        wenmai("train", tmp_path / "a.txt", "--out", tmp_path / "model")
    assert "Left out a.txt: It holds no labels." in capsys.readouterr().err
