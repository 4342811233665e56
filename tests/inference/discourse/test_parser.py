import json
import shutil
from pathlib import Path

import pytest
import torch

from inference import load_parser
from inference.discourse import chart
from inference.discourse.fast.parser import lean_to_consensus
from inference.discourse.tree import validate
from inference.errors import ModelError, TreeError
from tests.support.texts import PARAGRAPHS, TITLE
from tests.support.trees import binary_trees


def test_a_parse_is_json_of_the_public_shape(tiny_parser):
    parse = tiny_parser.parse(PARAGRAPHS, title=TITLE)
    validate(parse.nodes, 5)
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
    validate(parse.nodes, 5)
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


def test_an_encoder_of_another_width_is_explained(tiny_encoder, monkeypatch):
    monkeypatch.setenv("WENMAI_ENCODER", str(tiny_encoder))
    with pytest.raises(
        ModelError, match="vectors of 16 numbers, but this model was trained on 768"
    ):
        load_parser().parse(PARAGRAPHS)


def test_a_folder_of_format_1_parses_as_it_did(monkeypatch):
    """Its encoder, network and parse were all written by the code of that format."""
    monkeypatch.chdir(Path(__file__).parent / "format_1")
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    then = json.loads(Path("parse.json").read_bytes())
    now = load_parser(".").parse(then["paragraphs"], title=then["title"]).to_dict()
    for old, new in zip(then["nodes"], now["nodes"], strict=True):
        assert (new["children"], new["relation"]) == (old["children"], old["relation"])
        assert new["confidence"] == pytest.approx(old["confidence"], abs=1e-3)


def test_the_consensus_prefers_likely_spans_to_the_likeliest_tree():
    """((1 2) (3 4)) is likeliest, at 0.3, but the trees that hold 2–3 come to 0.56."""
    chances = {(0, 2, 4): 0.3, (0, 1, 4): 1, (1, 3, 4): 0.29, (1, 2, 4): 0.13, (0, 3, 4): 1}
    chances |= {(0, 1, 3): 0.27, (0, 2, 3): 0.01}
    rows = list(zip(*chart.candidates(4), strict=True))
    scores = torch.tensor([chances.get(row, 1) for row in rows]).log()

    def best(share):
        leaning = dict(zip(rows, lean_to_consensus(scores, 4, share), strict=True))
        tree = max(binary_trees(0, 4), key=lambda tree: sum(leaning[tuple(node)] for node in tree))
        return sorted((i + 1, j) for i, _, j in tree)

    assert best(0) == [(1, 2), (1, 4), (3, 4)]
    assert best(0.5) == [(1, 4), (2, 3), (2, 4)]
