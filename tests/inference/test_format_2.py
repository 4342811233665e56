"""The folders, and the answers that they gave, were written by the first release's code."""

import json
from pathlib import Path

import pytest

from inference import load_parser, load_tagger


@pytest.fixture
def answers(monkeypatch):
    monkeypatch.chdir(Path(__file__).parent / "format_2")
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    return json.loads(Path("answers.json").read_bytes())


def assert_holds(now, then):
    """Keys may have been added since."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for new, old in zip(now, then, strict=True):
            assert_holds(new, old)
    else:
        assert now == pytest.approx(then, abs=2e-3)


@pytest.mark.parametrize("recipe", ["fast", "paper"])
def test_a_parser_gives_the_same_nodes_and_trace(answers, recipe):
    then = answers[recipe]
    assert_holds(load_parser(recipe).parse(then["paragraphs"], title=then["title"]).to_dict(), then)


def test_a_tagger_gives_the_same_heads_and_reasons(answers):
    then = answers["tagger"]
    assert_holds(load_tagger("tagger").tag(then["text"]).to_dict(explain=True), then)
