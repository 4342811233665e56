"""Articles that are long or have headings. All texts are fictional."""

import random
from dataclasses import replace

import pytest

from inference import load_parser
from inference.discourse.examples import normalise
from inference.discourse.fast.encoding import encode_all
from inference.discourse.fast.outline import find_openers, find_outline, section_ends
from inference.discourse.fast.training import add_sections, train
from inference.discourse.metrics import score
from inference.discourse.tree import Example, Node
from inference.errors import WenmaiError
from tests.support.texts import SUBJECTS, two_subjects

BODY = "茶园采摘春叶。"


def sections(*paragraphs):
    ends = section_ends(find_openers(list(map(normalise, paragraphs))))
    return sorted((start + 1, end) for start, end in ends.items())


def with_headings(seed, relation="heading"):
    """Three sections of one subject, so that only the headings show its tree."""
    chance, paragraphs, spans, nodes = random.Random(seed), [], [], []
    for number in "一二三":
        first = len(paragraphs) + 1
        paragraphs += [f"{number}、{SUBJECTS[0]}", *[f"{BODY}{seed}。"] * chance.randint(1, 3)]
        spans.append((first, len(paragraphs)))
        nodes.append(Node(tuple((n, n) for n in range(first, len(paragraphs) + 1)), relation, 3))
    return Example("", paragraphs, [Node(tuple(spans), relation, 3), *nodes])


def encoded(parser, examples):
    return examples, encode_all(parser.encoder, examples, parser.config)


@pytest.fixture(scope="module")
def sectioned(tiny_parser):
    examples = [with_headings(seed) for seed in range(12)]
    return add_sections(tiny_parser, *encoded(tiny_parser, examples), members=1)


@pytest.mark.parametrize(
    ("outer", "inner"),
    [("一、", "（一）"), ("1. ", "1.1 "), ("第一章 ", "第1节 "), ("# ", "## "), ("方法1", "a) ")],
)
def test_a_section_lasts_until_its_style_or_an_outer_one_comes_again(outer, inner):
    headings = f"{outer}茶园", f"{inner}春茶", BODY, f"{inner}秋茶", BODY, f"{outer}渔港", BODY
    assert sections(*headings) == [(1, 5), (2, 3), (4, 5), (6, 7)]


def test_a_heading_ends_the_questions_and_items_before_it():
    question = "今年的春茶比往年早采了十天，茶农的收入有什么变化？"
    found = sections(BODY, question, BODY, f"1 {BODY}", "渔港[3]", BODY)
    assert found == [(2, 4), (4, 4), (5, 6)]


@pytest.mark.parametrize("text", ["2031年茶园丰收。", "3.5万亩茶园丰收。", "一些茶农说：", ""])
def test_figures_and_short_sentences_open_no_section(text):
    assert sections(BODY, text, BODY) == []


def test_the_outline_counts_for_more_with_length_and_headings():
    assert find_outline(["标题", *[BODY] * 12]) is None
    assert find_outline([BODY] * 15).weight == 0.5
    assert find_outline([BODY] * 40).weight == 1
    assert find_outline([BODY, "茶园", BODY, "渔港", BODY]).weight == 1


def test_trees_of_another_scheme_teach_the_structure(tiny_parser, sectioned):
    unseen = [with_headings(seed) for seed in range(100, 106)]
    before, after = (
        score((parser.parse(e.paragraphs).nodes, e.nodes) for e in unseen).span
        for parser in (tiny_parser, sectioned)
    )
    assert before < 80 < after


def test_short_plain_articles_are_parsed_exactly_as_before(tiny_parser, sectioned):
    paragraphs = two_subjects(100).paragraphs
    assert sectioned.parse(paragraphs) == tiny_parser.parse(paragraphs)
    with pytest.raises(WenmaiError, match="nothing to train on"):
        add_sections(tiny_parser, *encoded(tiny_parser, [two_subjects(1)]))


def test_retraining_teaches_the_section_networks_and_the_folder_keeps_them(sectioned, tmp_path):
    example = with_headings(100, "Joint")
    size = len(example.paragraphs)
    leftward = [Node(((1, n - 1), (n, n)), "Elaboration", 1) for n in range(size, 1, -1)]
    examples = [replace(example, nodes=leftward), two_subjects(1)]
    config = replace(sectioned.config, anchor=0.01, batch_size=1, epochs=20, learning_rate=0.03)
    train(*encoded(sectioned, examples), config, parent=sectioned).save(tmp_path)
    parser = load_parser(tmp_path)
    assert parser.config.section_members == 1
    assert score([(parser.parse(example.paragraphs).nodes, leftward)]).span == 100
