import json
from collections import Counter
from dataclasses import replace

import pytest
from django.core.management import CommandError

from annotate.learning.evaluation import article_folds
from inference import load_parser
from inference.schemes import MCDTB
from tests.support.clauses import causes
from tests.support.judgments import as_line, crime
from tests.support.models import tree_lines, twin_lines
from tests.support.texts import as_record, two_subjects


def test_train_writes_a_model_and_evaluate_leaves_out_what_it_learned(
    wenmai, treebank, tiny_encoder, tmp_path
):
    wenmai("train", treebank, "--out", model := tmp_path / "model", "--encoder", tiny_encoder)
    assert len(load_parser(model).trained_on) == 12
    with pytest.raises(CommandError, match="was trained on all of these"):
        wenmai("evaluate", treebank, "--model", model)
    (mixed := tmp_path / "mixed.jsonl").write_text(twin_lines(range(204, 215)))
    result = json.loads(wenmai("evaluate", mixed, "--model", model, "--json"))
    assert result["method"].endswith("left out, as it was trained on them: 8")
    assert (result["articles"], result["parser"]["span"] > 80) == (3, True)


def test_model_labelled_files_and_structures_are_learned_but_no_copy_of_a_dev_text(
    wenmai, tiny_encoder, tmp_path
):
    for name, seeds in {"data/train/a": [1, 2], "data/dev/b": [3], "model/c": [3, 4, 5]}.items():
        (file := tmp_path / f"{name}.jsonl").parent.mkdir(parents=True)
        file.write_text(tree_lines(seeds))
    shape = causes(1)
    segments = [one.to_dict() for one in shape.segments]
    (tmp_path / "d.jsonl").write_text(json.dumps(as_record(shape) | {"segments": segments}))
    more = ("--model-labelled", tmp_path / "model", "--structure", tmp_path / "d.jsonl")
    wenmai("train", tmp_path / "data", *more, "--encoder", tiny_encoder, "--out", tmp_path / "out")
    parser = load_parser(tmp_path / "out")
    assert [seed for seed in range(1, 6) if parser.has_seen(two_subjects(seed))] == [1, 2, 4, 5]
    assert parser.has_seen(shape)


def test_a_model_is_scored_under_the_names_that_its_labels_have_now(wenmai, tiny_model, tmp_path):
    scheme = json.loads(json.dumps(MCDTB.to_dict()).replace('"Background"', '"背景"'))
    (file := tmp_path / "s.json").write_text(
        json.dumps(scheme | {"former": {"Background": "背景"}})
    )
    (trees := tmp_path / "树.jsonl").write_text(tree_lines(range(100, 110), "背景"))
    printed = wenmai("evaluate", trees, "--model", tiny_model, "--scheme", file, "--json")
    assert json.loads(printed)["parser"]["relation"] > 90


def test_near_duplicates_share_a_fold():
    def longer(example, ending):
        return replace(example, paragraphs=[*example.paragraphs, ending])

    articles = [two_subjects(seed) for seed in range(10)]
    twins = [longer(one, ending) for ending in "甲乙" for one in articles]
    folds = [Counter(one.title for one in fold) for fold in article_folds(twins, 5)]
    assert [sorted(fold.values()) for fold in folds] == [[2, 2]] * 5


def test_cross_validation_is_printed_beside_the_baseline(wenmai, treebank, tiny_encoder):
    printed = wenmai("evaluate", treebank, treebank, "--folds", 2, "--encoder", tiny_encoder)
    method, header, parser, baseline, _, work, mended, by_hand, _, trust, *_ = printed.splitlines()
    assert method.startswith("12 articles")
    assert (method.endswith("over a span scorer."), "BD-PN" in parser) == (True, False)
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
    (tmp_path / "test.jsonl").write_text(twin_lines(range(200, 209)))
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
    asked = ("--recipe", "paper", "--encoder", tiny_encoder, "--epochs", 1, "--tuned-layers", 1)
    (few := tmp_path / "few.jsonl").write_text(treebank.read_text().splitlines()[0])
    wenmai("train", few, "--out", tmp_path / "model", *asked)
    assert load_parser(tmp_path / "model").config.tuned_layers == 1
    with pytest.raises(CommandError, match="fast recipe has no setting tuned_layers"):
        wenmai("train", few, "--out", tmp_path, "--tuned-layers", "all")
    few.write_text(treebank.read_text().splitlines()[1])
    printed = wenmai("evaluate", few, "--model", tmp_path / "model", "--analyse")
    for words in ("trained on 0 of these", "Prior oracle", "selector oracle", "% of steps"):
        assert words in printed
    with pytest.raises(CommandError, match="is of the paper recipe, not fast"):
        wenmai("train", few, "--out", tmp_path, "--parent", tmp_path / "model", "--recipe", "fast")


def test_the_taggers_modules_are_switched_off_in_turn(wenmai, tiny_tagger_model, tmp_path):
    rows = [
        {"text": e.text, "units": [u.to_dict() for u in e.units]}
        for e in map(crime, range(100, 109))
    ]
    (path := tmp_path / "heads.jsonl").write_text("\n".join(map(json.dumps, rows)))
    printed = wenmai("evaluate", path, "--model", tiny_tagger_model, "--analyse", "--json")
    result = json.loads(printed)
    whole, enumerating, unmoved = result["analysis"]["ablations"].values()
    assert whole["given_units"] == result["given_units"]["f"]
    assert unmoved["candidates"] <= whole["candidates"] < enumerating["candidates"]
    heads = sum(row["heads"] for row in result["analysis"]["patterns"].values())
    assert heads == result["given_units"]["heads"]


def test_folders_of_dev_and_test_are_scored_on_and_not_learned_from(
    wenmai, tiny_encoder, tmp_path, capsys
):
    for part, seeds in {"train": range(4), "dev": (4, 5), "test": (6,)}.items():
        (tmp_path / "data" / part).mkdir(parents=True)
        (tmp_path / "data" / part / "树.jsonl").write_text(tree_lines(seeds))
    data, model = tmp_path / "data", tmp_path / "model"
    quick = ("--encoder", tiny_encoder, "--epochs", 1)
    assert "on 7 articles" in wenmai("train", data, "--all-parts", "--out", model, *quick)
    assert "on 6 art" in wenmai("train", data / "train", data / "dev", "--out", model, *quick)
    assert "on 4 articles" in wenmai("train", data, "--out", model, *quick)
    assert "not learned from: 3" in capsys.readouterr().err

    def scored(*args):
        result = json.loads(wenmai("evaluate", *args, "--json"))
        return result["part"], result["articles"], result["method"]

    assert scored(data, *quick) == ("dev", 2, "Trained on 4 others, seed 1, fast recipe")
    assert scored(data, "--folds", 2, *quick)[:2] == (None, 4)
    assert scored(data, "--model", model, "--part", "test")[:2] == ("test", 1)
    assert scored(data / "test", "--model", model)[2].endswith("trained on 0 of these")


def test_another_systems_trees_are_scored_and_the_unmatched_named(wenmai, tmp_path, capsys):
    (right := tmp_path / "right.jsonl").write_text(tree_lines([1, 2, 3]))
    (theirs := tmp_path / "theirs.jsonl").write_text(
        f"{tree_lines([9, 2])}\n{tree_lines([1, 2], 'Evaluation')}"
    )
    result = json.loads(wenmai("evaluate", right, "--predictions", theirs, "--json"))
    nodes = result["predictions"]["nodes"]
    assert (result["articles"], result["predictions"]["span"]) == (2, pytest.approx(100))
    assert result["predictions"]["relation"] == pytest.approx(100 * (nodes - 1) / nodes)
    assert result["unmatched"] == {
        "no_prediction": ["right.jsonl:3"],
        "no_labels": ["theirs.jsonl:1"],
        "repeated": ["theirs.jsonl:4"],
    }
    assert "right.jsonl:3: No prediction" in capsys.readouterr().err
    theirs.write_text(tree_lines([9]))
    with pytest.raises(CommandError, match="No prediction has the text"):
        wenmai("evaluate", right, "--predictions", theirs)


@pytest.mark.django_db
def test_the_output_of_heads_scores_as_its_model_does(wenmai, tiny_tagger_model, tmp_path):
    examples = [crime(seed, "{thing}[{verb}]{person}") for seed in range(4)] + [crime(107)]
    (right := tmp_path / "right.jsonl").write_text(
        "\n".join(json.dumps(as_line(e)) for e in examples)
    )
    (texts := tmp_path / "texts.txt").write_text("\n".join(e.text for e in examples))
    tagged = wenmai("heads", texts, "--sentences", "--model", tiny_tagger_model)
    (theirs := tmp_path / "theirs.jsonl").write_text(tagged)
    wenmai("import_corpus", "文书", right, "--kind", "judgments", "--gold")
    own, found = (
        json.loads(wenmai("evaluate", "--project", "文书", "--json", *args))
        for args in (("--model", tiny_tagger_model), ("--predictions", theirs))
    )
    assert 0 < found["predictions"]["f"] == own["whole_sentences"]["f"]
    assert found["method"] == "Predictions for 5 of 5 labelled sentences"
