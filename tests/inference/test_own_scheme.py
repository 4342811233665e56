"""The whole library under schemes that share no label with the built-in ones."""

from dataclasses import replace

import pytest
import safetensors.numpy

from inference import load_parser, load_tagger
from inference.discourse import recipes
from inference.discourse.config import PaperConfig
from inference.discourse.decoding.building import build
from inference.discourse.decoding.corrections import corrections
from inference.discourse.examples import Corpus
from inference.discourse.trees.metrics import left_joining, score
from inference.discourse.trees.pins import Pin, read_pins
from inference.discourse.trees.tree import Node, validate
from inference.errors import SchemeError, TreeError
from inference.folders.scorings import read_scoring
from inference.inspection import check_model, read_scheme
from inference.predicate import recipes as tagger_recipes
from inference.schemes import MCDTB, Scheme
from inference.training.run import Run
from tests.support.judgments import crime
from tests.support.texts import two_subjects
from tests.support.trees import random_scoring

SETTING = {"name": "setting", "centers": [2]}
LIST = {"name": "list", "centers": [3], "is_nary": True}
OWN = Scheme.from_dict({"name": "own", "labels": [SETTING, LIST]})
LEAVES = ((1, 1), (2, 2), (3, 3))


def article(seed):
    example = two_subjects(seed)
    root, *lists = example.nodes
    nodes = [Node(root.children, "setting", 2), *(Node(n.children, "list", 3) for n in lists)]
    return replace(example, nodes=nodes)


@pytest.fixture(scope="module")
def folder(tiny_parser, tmp_path_factory):
    run, config = Run(out=tmp_path_factory.mktemp("own")), replace(tiny_parser.config, epochs=40)
    recipes.fit(Corpus(examples=[article(seed) for seed in range(16)]), config, run, scheme=OWN)
    return run.out


@pytest.fixture(scope="module")
def scoring(folder):
    return read_scoring(load_parser(folder).score_all([article(100)])[0].to_bytes())


def test_a_parser_learns_it_and_its_folder_and_scorings_record_it(folder, scoring):
    assert read_scheme(folder) == check_model(folder, "parser").scheme == OWN
    nodes, gold = build(scoring)[0], article(100).nodes
    validate(nodes, scoring.size, scheme=OWN)
    assert [replace(node, confidence=None, ranking=()) for node in nodes] == gold
    assert corrections([(scoring, gold)], reparse=False).total == 0
    assert score([(left_joining(scoring.size, scheme=OWN), gold)]).relation > 0


def test_pins_follow_its_rules(scoring):
    whole = (1, scoring.size)
    assert build(scoring, pins=[Pin(whole, center=3)])[0][0].relation == "list"
    with pytest.raises(TreeError, match="has the first part as its nucleus"):
        build(scoring, pins=[Pin(whole, center=1)])
    with pytest.raises(TreeError, match="contradicts"):
        build(scoring, pins=[Pin(whole, relation="setting", center=3)])
    assert read_pins([{"span": [1, 2], "relation": "list"}], scheme=OWN)
    with pytest.raises(TreeError):
        read_pins([{"span": [1, 2], "relation": "Joint"}], scheme=OWN)
    pairs = Scheme.from_dict({"name": "pairs", "labels": [SETTING, LIST | {"is_nary": False}]})
    with pytest.raises(TreeError, match="No relation of this scheme can have more than two"):
        build(replace(scoring, scheme=pairs), pins=[Pin((1, 3), LEAVES)])


@pytest.mark.parametrize(
    ("node", "reason"),
    [
        (Node(LEAVES[:2], "Joint", 3), "The relations are setting, list"),
        (Node(LEAVES[:2], "setting", 1), "nucleus of setting must be the last part"),
        (Node(LEAVES, "setting", 2), "Only list can have more than two parts"),
    ],
)
def test_a_tree_is_held_to_it(node, reason):
    with pytest.raises(TreeError, match=reason):
        validate([node], 3, complete=False, scheme=OWN)


def test_a_label_of_another_scheme_is_named(tiny_parser, tmp_path):
    config, run = tiny_parser.config, Run(out=tmp_path)
    with pytest.raises(TreeError, match=r"Article 1 “虚构0”: Node .*“setting” is not a relation"):
        recipes.fit(Corpus(examples=[article(0)]), config, run)


def test_a_scoring_that_names_no_scheme_is_of_mcdtbs():
    scoring = random_scoring(6)
    arrays = safetensors.numpy.load(scoring.to_bytes())
    del arrays["scheme"]
    old = read_scoring(safetensors.numpy.save(arrays))
    assert (old.scheme, build(old)) == (MCDTB, build(scoring))


def test_the_paper_recipe_takes_it_too(tiny_encoder, tmp_path):
    config = PaperConfig(encoder=str(tiny_encoder), hidden=4, epochs=1)
    recipes.fit(Corpus(examples=[article(0)]), config, Run(out=tmp_path), scheme=OWN)
    assert check_model(tmp_path, "parser").scheme == OWN
    parse = load_parser(tmp_path).parse(article(1).paragraphs)
    validate(parse.nodes, len(parse.paragraphs), scheme=OWN)


def test_a_tagger_learns_its_own_patterns(tiny_tagger, tmp_path):
    scheme = Scheme.from_dict({"name": "lengths", "labels": [{"name": "2"}, {"name": "4"}]})

    def sentence(seed):
        units = [replace(u, pattern=str(u.head[1] - u.head[0])) for u in crime(seed).units]
        return replace(crime(seed), units=units)

    examples, run = [sentence(seed) for seed in range(40)], Run(out=tmp_path)
    tagger_recipes.fit(examples, tiny_tagger.config, run, scheme=scheme)
    assert check_model(tmp_path, "tagger").scheme == scheme
    units = load_tagger(tmp_path).tag("张某盗窃手机，李某殴打辱骂他人。").units
    assert [unit.pattern for unit in units] == ["2", "4"]
    with pytest.raises(SchemeError, match="The model to train from"):
        tagger_recipes.fit(examples, tiny_tagger.config, run, parent=tiny_tagger, scheme=scheme)
