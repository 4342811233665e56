"""Articles with more paragraphs than one chart takes."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from inference.discourse import chart
from inference.discourse.building import build, rate
from inference.discourse.decoding import decode
from inference.discourse.long.pieces import MAX_PIECE, in_pieces
from inference.discourse.long.windows import score_sparsely
from inference.discourse.pins import Pin, holding
from inference.discourse.recipes import fit, load
from inference.discourse.scoring import Scoring
from inference.discourse.span_scorer import center_table
from inference.discourse.tree import Example, binarise, by_span, validate
from inference.runs import Run
from inference.schemes import MCDTB
from tests.support.long_trees import random_long_scoring, random_text
from tests.support.texts import two_subjects


def sparse(size, score):
    """A node's likeliest relation tells which gap it was scored at."""

    def scorer(posts):
        labels = torch.nn.functional.one_hot(posts[1] % 15, len(MCDTB.names)).float()
        return torch.as_tensor(score(*posts.numpy())), labels

    return score_sparsely(size, scorer, center_table().detach(), MCDTB)


def long_example(size):
    nodes = build(random_long_scoring(size, scheme=MCDTB))[0]
    return Example("虚构长文", random_text(size, shape="paragraphs"), nodes)


def test_an_article_that_fits_one_block_is_parsed_as_by_the_whole_chart():
    cube = np.random.default_rng(0).normal(size=(13,) * 3)
    (nodes, trace), exact = build(sparse(12, lambda *posts: cube[posts])), decode(cube)
    assert [(s.units, s.action, s.boundary) for s in trace] == [
        (s.units, s.action, s.boundary) for s in exact.trace
    ]
    wanted = chart.solve(cube).spans
    for node in nodes:
        assert node.confidence == pytest.approx(wanted[node.span[0] - 1, node.span[1]], abs=1e-4)


def test_sections_wider_than_any_window_are_found():
    """Three chapters of 70 paragraphs, each with ten sections."""

    def score(i, k, j):
        return sum(8.0 * ((i % width == 0) & (j - i == width)) for width in (7, 70)) - sum(
            8.0 * ((i // width != (j - 1) // width) & ((i % width > 0) | (j % width > 0)))
            for width in (7, 70)
        )

    scoring = sparse(210, score)
    wanted = {(i + 1, i + width) for width in (7, 70) for i in range(0, 210, width)}
    assert wanted <= by_span(binarise(build(scoring)[0])).keys()

    pins = [Pin((30, 180)), Pin((70, 71))]
    nodes = build(scoring, pins=pins)[0]
    assert holding(pins, nodes) == pins
    assert all(node.relation == MCDTB.names[node.children[0][1] % 15] for node in nodes)


def test_a_parser_takes_a_long_article_and_its_scoring_is_stored(tiny_parser):
    example = long_example(160)
    [scoring] = tiny_parser.score_all([example])
    nodes, trace = build(scoring)
    validate(nodes, 160)
    stored = scoring.to_bytes()
    assert build(Scoring.from_bytes(stored)) == (nodes, trace)
    assert len(stored) < 160 * 5000
    assert all(0 <= node.confidence <= 1 for node in rate(scoring, example.nodes))


def test_each_node_of_a_long_article_is_in_one_small_piece():
    example, short = long_example(400), two_subjects(0)
    same, *pieces = in_pieces([short, example])
    assert same is short
    for piece in pieces:
        validate(piece.nodes, len(piece.paragraphs))
        assert len(piece.paragraphs) <= MAX_PIECE

    def lessons(one):
        """Each node's label, by the paragraph after its gap."""
        return [(one.paragraphs[n.children[1][0] - 1], n.relation) for n in binarise(one.nodes)]

    assert sorted(lesson for one in pieces for lesson in lessons(one)) == sorted(lessons(example))


def test_training_takes_a_long_article_and_remembers_it(tiny_parser, tmp_path):
    example, config = long_example(151), replace(tiny_parser.config, epochs=1)
    fit([example], config, Run(out=tmp_path / "model"), parent=tiny_parser)
    assert load(tmp_path / "model").trained_on == tiny_parser.trained_on | {example.fingerprint}
