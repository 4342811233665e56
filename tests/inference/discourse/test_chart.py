import math

import numpy as np
import pytest

from inference.discourse import chart
from inference.discourse.conditioning import Trees
from inference.discourse.decoding import bars_among
from tests.support.trees import binary_trees, probability, spans_of


@pytest.mark.parametrize("size", range(2, 8))
def test_it_agrees_with_enumerating_every_tree(size):
    scores = np.random.default_rng(size).normal(size=(size + 1,) * 3)
    solved = chart.solve(scores)

    total = sum(math.exp(sum(scores[node] for node in tree)) for tree in binary_trees(0, size))
    assert solved.log_total == pytest.approx(math.log(total))
    for i, k, j, found in zip(*chart.candidates(size), solved.divisions, strict=True):
        assert found == pytest.approx(probability(scores, lambda t, n=(i, k, j): n in t))
        assert solved.divisions[chart.row_of(i, k, j, size)] == found
        assert solved.spans[i, j] == pytest.approx(
            probability(scores, lambda t, span=(i + 1, j): span in spans_of(t))
        )


def test_huge_scores_do_not_overflow():
    solved = chart.solve(np.random.default_rng(0).normal(scale=1e4, size=(9, 9, 9)))
    assert solved.divisions.sum() == pytest.approx(7)


@pytest.mark.parametrize("scale", [1, 1000])
def test_a_step_has_the_chart_of_its_own_fenceposts_however_unlikely_they_are(scale):
    scores = scale * np.random.default_rng(0).normal(size=(10,) * 3)
    trees = Trees(scores)
    for posts in ([0, 1, 2, 4, 5, 8, 9], [0, 2, 4, 5, 8, 9], [0, 2, 4, 5, 9], [3, 4, 6, 7]):
        for bars in (None, bars_among({post: post for post in range(len(posts))}, [(2, 3)])):
            found = trees.given(posts, bars)
            wanted = chart.solve(scores[np.ix_(posts, posts, posts)], bars)
            assert np.triu(found.spans, 2) == pytest.approx(np.triu(wanted.spans, 2), abs=1e-9)
            root = slice(2 - len(posts), None)
            assert found.divisions[root] == pytest.approx(wanted.divisions[root], abs=1e-9)
