import math

import numpy as np
import pytest

from inference.discourse.decoding import chart
from tests.support.trees import binary_trees, probability, spans_of


@pytest.mark.parametrize("size", range(2, 8))
def test_it_agrees_with_enumerating_every_tree(size):
    scores = np.random.default_rng(size).normal(size=(size + 1,) * 3)
    solved = chart.solve(scores)

    total = sum(math.exp(sum(scores[node] for node in tree)) for tree in binary_trees(0, size))
    assert solved.inside[0, size] == pytest.approx(math.log(total))
    for i, k, j, found in zip(*chart.candidates(size), solved.divisions, strict=True):
        assert found == pytest.approx(probability(scores, lambda t, n=(i, k, j): n in t))
        assert solved.divisions[chart.row_of(i, k, j, size)] == found
        assert solved.spans[i, j] == pytest.approx(
            probability(scores, lambda t, span=(i + 1, j): span in spans_of(t))
        )


def test_huge_scores_do_not_overflow():
    solved = chart.solve(np.random.default_rng(0).normal(scale=1e4, size=(9, 9, 9)))
    assert solved.divisions.sum() == pytest.approx(7)
