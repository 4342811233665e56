import json
import shutil
from pathlib import Path

import pytest

from inference import load_parser
from inference.discourse.decoding.building import build
from inference.discourse.trees.tree import Text, validate
from inference.errors import ModelError, TreeError
from inference.folders.scorings import read_scoring
from inference.schemes import MCDTB
from tests.support.long_trees import random_text
from tests.support.texts import PARAGRAPHS, TITLE


def test_a_parse_is_json_of_the_public_shape(tiny_parser):
    parse = tiny_parser.parse(PARAGRAPHS, title=TITLE)
    validate(parse.nodes, 5, scheme=MCDTB)
    data = json.loads(json.dumps(parse.to_dict()))
    assert (data["title"], data["paragraphs"]) == (TITLE, PARAGRAPHS)
    assert set(data["nodes"][0]) == {"children", "relation", "center", "confidence", "ranking"}
    assert data["nodes"][0]["confidence"] == 1
    assert set(data["trace"][0]) == {
        *("units", "split", "combine", "action", "boundary"),
        *("pinned", "one_decision", "required", "barred"),
    }
    assert data["trace"][0]["units"] == [[1, 1], [2, 2], [3, 3], [4, 4], [5, 5]]


@pytest.mark.parametrize("size", [1, 2])
def test_the_shortest_articles_need_no_step(tiny_parser, size):
    parse = tiny_parser.parse(PARAGRAPHS[:size])
    assert (len(parse.nodes), parse.trace) == (size - 1, [])


def test_odd_paragraphs_still_give_a_tree(tiny_parser):
    parse = tiny_parser.parse(["", "……", "𠮷", "茶" * 3000, "茶" * 3000])
    validate(parse.nodes, 5, scheme=MCDTB)
    assert all(0 <= node.confidence <= 1 for node in parse.nodes)


@pytest.mark.parametrize("span", [(1, 2), (2, 4), (3, 4), (4, 5), (2, 5)])
def test_a_kept_span_is_a_node(tiny_parser, span):
    assert span in {node.span for node in tiny_parser.parse(PARAGRAPHS, keep=[span]).nodes}


@pytest.mark.parametrize("keep", [[(1, 3), (3, 4)], [(4, 6)], [(3, 2)]])
def test_spans_that_no_tree_can_keep_are_refused(tiny_parser, keep):
    with pytest.raises(TreeError):
        tiny_parser.parse(PARAGRAPHS, keep=keep)


def test_a_saved_parser_parses_alike(tiny_parser, tiny_model):
    assert {file.name for file in tiny_model.iterdir()} == {"config.json", "model.safetensors"}
    assert load_parser(tiny_model).parse(PARAGRAPHS) == tiny_parser.parse(PARAGRAPHS)


@pytest.mark.parametrize("name", ["config.json", "model.safetensors"])
def test_a_damaged_folder_is_named(tiny_model, tmp_path, name):
    folder = shutil.copytree(tiny_model, tmp_path / "damaged")
    (folder / name).write_bytes((folder / name).read_bytes()[:40])
    with pytest.raises(ModelError, match="damaged is not a parser's model folder"):
        load_parser(folder)


@pytest.mark.parametrize("size", [1, 5, 17, 151, 1000])
def test_any_length_has_a_scoring_that_grows_in_line_with_it(tiny_parser, size):
    [scoring] = tiny_parser.score_all([Text("", random_text(size, shape="paragraphs"))])
    nodes, trace = build(scoring)
    validate(nodes, size, scheme=MCDTB)
    stored = scoring.to_bytes()
    assert build(read_scoring(stored)) == (nodes, trace)
    assert len(stored) < 10_000 + 200 * size


def test_a_folder_of_format_1_parses_as_it_did(monkeypatch):
    """Its encoder, network and parse were all written by the code of that format."""
    monkeypatch.chdir(Path(__file__).parent / "format_1")
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    then = json.loads(Path("parse.json").read_bytes())
    now = load_parser(".").parse(then["paragraphs"], title=then["title"]).to_dict()
    for old, new in zip(then["nodes"], now["nodes"], strict=True):
        assert (new["children"], new["relation"]) == (old["children"], old["relation"])
        assert new["confidence"] == pytest.approx(old["confidence"], abs=1e-3)
