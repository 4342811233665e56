from dataclasses import replace

import numpy as np

from inference.discourse.decoding.analysis import Choices, analyse, levels
from inference.discourse.decoding.pointers import Pointers
from inference.discourse.trees.metrics import left_joining
from inference.schemes import MCDTB
from tests.support.trees import random_scoring


def pointing(split, combine):
    """A parser whose modules always give each gap these scores."""
    size = len(split) + 1
    pointers = Pointers(
        paragraphs=np.array([[*split, 0], [*combine, 0]], float)[..., None],
        inputs=np.tile([0.0, 99, 0], (2, size, 1)),  # the state stays as it starts
        weights=np.zeros((2, 3, 1)),
        biases=np.zeros((2, 3)),
        start=np.ones((2, 1)),
    )
    return replace(random_scoring(size), pointers=pointers)


def test_the_layers_fall_into_thirds():
    def of(size):
        return "".join(level[0] for level in levels(left_joining(size, scheme=MCDTB)).values())

    assert [of(size) for size in (2, 3, 4, 6, 7)] == ["t", "tb", "tmb", "tmmmb", "ttmmbb"]


def test_by_hand():
    """The tree is (((1 2) 3) 4). Split is surest of gap 1, and wrong; combine is right.

    Split alone builds (1 ((2 3) 4)). Put right at each step, it errs at both of them.
    """
    found = analyse([(pointing([9, 0, 1], [2, 1, 0]), left_joining(4, scheme=MCDTB))])
    assert found.nodes == {
        "all": 3, "short": 3, "long": 0, "bottom": 1, "middle": 1, "top": 1, "prior_oracle": 3
    }  # fmt: skip
    assert list(found.span["split"].values()) == [100 / 3, 100 / 3, None, 0, 0, 100, 100 / 3]
    assert found.span["combine"]["all"] == found.selector_oracle == 100
    assert found.span["both"]["all"] == 100 / 3
    assert found.choices["split"] == Choices(100, 0, None)


def test_the_prior_oracle_counts_a_repeated_mistake_once():
    """Combine wants to join 4 and 5 at three steps running."""
    found = analyse([(pointing([0] * 5, [3, 2, 1, 9, 0]), left_joining(6, scheme=MCDTB))])
    assert found.span["combine"]["prior_oracle"] == 80


def test_a_right_move_that_avoids_the_other_modules_mistake():
    """Combine joins 1 and 2 where split would cut them apart. Then both would be right."""
    found = analyse([(pointing([1, 0, 0.5], [18, 9, 0]), left_joining(4, scheme=MCDTB))])
    assert found.choices == {"split": Choices(0, None, None), "combine": Choices(100, 100, 50)}
