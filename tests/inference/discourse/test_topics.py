"""Topic sentences are learned as runs of clauses, from fictional bulletins."""

import pytest
import safetensors.torch
import torch

from inference import STARTER_PARSER, load_parser
from inference.discourse.topics import TOPICS_FILE, TopicModel, as_sentence, fit_topics
from inference.discourse.trees.tree import Example, Text

NEW = Text("简报", ["据了解，新桥今天通车，全长九百米。居民都很高兴。"])


def bulletins(count, topic):
    paragraphs = [f"据了解，{n}号水渠今天完工，全长{n}米。农户都很满意。" for n in range(count)]
    return [Example("简报", [p], [], topics=[topic.format(n)]) for n, p in enumerate(paragraphs)]


def test_a_teams_habit_is_learned_and_a_later_one_overrides_it(tmp_path):
    parent = fit_topics(bulletins(60, "{}号水渠今天完工。"))
    parent.save(tmp_path)
    assert TopicModel.load(tmp_path).suggest(NEW) == ["新桥今天通车。"]
    assert fit_topics(bulletins(30, "农户都很满意。"), parent).suggest(NEW) == ["居民都很高兴。"]


def test_too_few_examples_or_only_reworded_ones_teach_nothing():
    starter = TopicModel.load(STARTER_PARSER)
    assert fit_topics(bulletins(5, "{}号水渠今天完工。")) is None
    assert fit_topics(bulletins(5, "水渠的情况。"), starter) is starter


def test_the_starter_leaves_out_who_said_it():
    [topic] = load_parser().suggest_topics(NEW)
    assert topic.startswith("新桥今天通车")


@pytest.mark.parametrize(
    ("clauses", "sentence"),
    [
        (["甲，", "乙； "], "甲，乙。"),
        (["好！（完）"], "好！"),
        (["“走。”（完）"], "“走。”"),
        (["（完）"], "（完）"),
    ],
)
def test_clauses_end_as_a_sentence(clauses, sentence):
    assert as_sentence(clauses) == sentence


def test_other_weights_are_refused(tmp_path):
    (tmp_path / TOPICS_FILE).write_bytes(safetensors.torch.save({"weights": torch.zeros(3)}))
    with pytest.raises(ValueError, match="does not hold the weights"):
        TopicModel.load(tmp_path)
