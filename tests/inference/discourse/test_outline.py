"""Articles that are long or have headings. All texts are fictional."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.discourse.decoding import chart
from inference.discourse.decoding.links import describe
from inference.discourse.examples import Corpus, over_paragraphs
from inference.discourse.recipes import fit
from inference.discourse.spans.outline import KINDS, find_openers, read_outline, section_ends
from inference.discourse.spans.paragraphs import normalise
from inference.discourse.trees.metrics import score
from inference.discourse.trees.segments import at_punctuation
from inference.discourse.trees.tree import Example, Node
from inference.training.run import Run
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


@given(
    st.lists(
        st.sampled_from([BODY, "一、茶园", "（一）春茶", f"1 {BODY}", f"{BODY * 3}为何？"]),
        max_size=9,
    )
)
def test_the_links_say_how_any_span_lies_among_the_sections(paragraphs):
    outline, size = (
        read_outline(list(map(normalise, [BODY, *paragraphs, BODY]))),
        len(paragraphs) + 2,
    )
    i, k, j = chart.candidates(size)
    flags = describe(outline.links(np.arange(size + 1)), i, k, j)[:, :10]
    for row, a, z in zip(flags.tolist(), i, j, strict=True):
        wanted = []
        for kind in KINDS:
            own = [pair for pair in outline.ends.items() if outline.openers[pair[0]].kind == kind]
            crosses = any(a < s < z < e or s < a < e < z for s, e in own)
            wanted += [crosses, (a, z) in own, (a - 1, z) in own]
        assert row == [*wanted, any(s < a and e == z for s, e in outline.ends.items())]


def test_trees_of_another_scheme_teach_one_network_the_sections_too(tiny_parser, tmp_path):
    corpus = Corpus(
        examples=[two_subjects(seed) for seed in range(32)],
        structures=[with_headings(seed) for seed in range(12)],
    )
    both = fit(corpus, replace(tiny_parser.config, epochs=40), Run(out=tmp_path))

    def span(parser, make):
        unseen = map(make, range(100, 110))
        return score(
            (parser.parse(e.paragraphs, title=e.title).nodes, e.nodes) for e in unseen
        ).span

    assert span(tiny_parser, with_headings) < 80 < span(both, with_headings)
    assert span(both, two_subjects) > 90


def test_a_tree_of_clauses_gives_a_tree_of_paragraphs():
    paragraphs = ["雨停了，云散了。", "比赛继续。", "观众回来了，看台满了。"]
    children = ((1, 3), (4, 5)), ((1, 2), (3, 3)), ((1, 1), (2, 2)), ((4, 4), (5, 5))
    nodes = [Node(own, "any", 1) for own in children]
    example = Example("", paragraphs, nodes, segments=at_punctuation(paragraphs))
    assert over_paragraphs(example, None).divisions() == [(0, 2, 3), (0, 1, 2)]
