from dataclasses import replace

import pytest

from inference.discourse.trees.metrics import Bin, Scores, left_joining, reliability, score
from inference.discourse.trees.tree import Node
from inference.schemes import MCDTB
from tests.support.texts import NODES


def test_the_baseline_against_a_worked_example():
    # It finds 1–5, 1–4 and 1–3, all with Center 1, and only 1–3 is an Elaboration.
    assert score([(left_joining(5, scheme=MCDTB), NODES)]) == Scores(75, 75, 25, nodes=4)


def test_lists_count_as_right_branching_and_articles_are_pooled():
    flat = [Node(((1, 1), (2, 2), (3, 3)), "Joint", 3)]
    assert score([(left_joining(3, scheme=MCDTB), flat), (flat, flat)]) == Scores(
        75, 50, 50, nodes=4
    )


def test_calibration_error_weighs_each_bin_by_its_nodes_and_leaves_out_the_root():
    sure = [1.0, 0.9, 1.0, 0.3]  # of 1–5, 1–4, 1–3 and 1–2; only the last is wrong
    predicted = [
        replace(n, confidence=c) for n, c in zip(left_joining(5, scheme=MCDTB), sure, strict=True)
    ]
    found = reliability([(predicted, NODES)])
    assert found.bins == [Bin(1, 0.3, 0), Bin(2, 0.95, 1)]
    assert found.error == pytest.approx((0.3 + 2 * 0.05) / 3)
