"""Release 0.1 trained these folders on fictional texts, and stored their answers and scorings."""

import json
import zipfile
from pathlib import Path

import pytest

from inference import load_parser, load_tagger
from inference.discourse.decoding.building import build
from inference.discourse.trees.pins import read_pins
from inference.folders.scorings import read_scoring
from inference.schemes import MCDTB
from tests.support.stored import differences

STORED = Path(__file__).with_name("format_3")
ANSWERS = json.loads((STORED / "answers.json").read_bytes())


@pytest.fixture(autouse=True)
def _beside_the_encoder(monkeypatch):
    monkeypatch.chdir(STORED)
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")


@pytest.mark.parametrize("name", ANSWERS["parses"])
def test_a_parser_gives_the_same_nodes_and_trace(name):
    then = ANSWERS["parses"][name]
    now = load_parser(name.partition("-")[0]).parse(**then["arguments"]).to_dict()
    assert list(differences(now, then["answer"], name)) == []


@pytest.mark.parametrize("name", ANSWERS["reparses"])
def test_a_stored_scoring_is_parsed_again_as_it_was(name):
    then = ANSWERS["reparses"][name]
    with zipfile.ZipFile("scorings.zip") as scorings:
        scoring = read_scoring(scorings.read(name))
    nodes, trace = build(scoring, pins=read_pins(then["pins"], scheme=MCDTB))
    now = {"nodes": [one.to_dict() for one in nodes], "trace": [one.to_dict() for one in trace]}
    assert list(differences(now, then["answer"], name)) == []


@pytest.mark.parametrize("name", ANSWERS["taggings"])
def test_a_tagger_gives_the_same_heads_and_reasons(name):
    tagger, then = load_tagger(name), ANSWERS["taggings"][name]
    now = [tagger.tag(one["text"]).to_dict(explain=True) for one in then]
    assert list(differences(now, then, name)) == []
