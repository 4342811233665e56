import json

import pytest
from django.core.management import CommandError

from inference import load_parser
from tests.support.judgments import crime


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


def test_seeds_are_averaged_and_the_papers_analyses_added(wenmai, treebank, tiny_encoder, tmp_path):
    lines = treebank.read_text().splitlines()
    (tmp_path / "test.jsonl").write_text("\n".join(lines[:9]))
    asked = ("--test", tmp_path / "test.jsonl", "--seeds", 2, "--analyse", "--json")
    result = json.loads(wenmai("evaluate", treebank, "--encoder", tiny_encoder, *asked))
    assert (result["articles"], result["method"]) == (
        9,
        "Trained on 3 others, seeds 1 to 2, fast recipe",
    )
    mean = (result["parts"]["seed 1"]["span"] + result["parts"]["seed 2"]["span"]) / 2
    analysis = result["analysis"]
    assert result["parser"]["span"] == pytest.approx(mean) == analysis["span"]["both"]["all"]
    assert sum(action["share"] for action in analysis["choices"].values()) == pytest.approx(100)


def test_the_paper_recipe_is_trained_and_analysed(wenmai, treebank, tiny_encoder, tmp_path):
    asked = ("--recipe", "paper", "--encoder", tiny_encoder, "--epochs", 1)
    (few := tmp_path / "few.jsonl").write_text(treebank.read_text().splitlines()[0])
    wenmai("train", few, "--out", tmp_path / "model", *asked)
    printed = wenmai("evaluate", few, "--model", tmp_path / "model", "--analyse")
    for words in ("trained on 1 of these", "Prior oracle", "selector oracle", "% of steps"):
        assert words in printed
    with pytest.raises(CommandError, match="is of the paper recipe, not fast"):
        wenmai("train", few, "--out", tmp_path, "--parent", tmp_path / "model", "--recipe", "fast")


def test_the_taggers_modules_are_switched_off_in_turn(wenmai, tiny_tagger_model, tmp_path):
    rows = [{"text": e.text, "units": [u.to_dict() for u in e.units]} for e in map(crime, range(9))]
    (path := tmp_path / "heads.jsonl").write_text("\n".join(map(json.dumps, rows)))
    printed = wenmai("evaluate", path, "--model", tiny_tagger_model, "--analyse", "--json")
    result = json.loads(printed)
    whole, enumerating, unmoved = result["analysis"]["ablations"].values()
    assert whole["given_units"] == result["given_units"]["f"]
    assert unmoved["candidates"] <= whole["candidates"] < enumerating["candidates"]
    heads = sum(row["heads"] for row in result["analysis"]["patterns"].values())
    assert heads == result["given_units"]["heads"]
