"""Trees by enumeration and at random."""

import math

import numpy as np
from hypothesis import strategies as st

from inference.discourse.decoding import chart
from inference.discourse.trees.tree import Node, top_down
from inference.folders.earlier.scorings import DenseScoring
from inference.schemes import ALL, CENTERS, MCDTB


def binary_trees(i, j):
    """Every binary tree over the fenceposts i..j, as a list of its (i, k, j)."""
    if j - i == 1:
        return [[]]
    return [
        [(i, k, j), *left, *right]
        for k in range(i + 1, j)
        for left in binary_trees(i, k)
        for right in binary_trees(k, j)
    ]


def spans_of(tree):
    return {(i + 1, j) for i, _, j in tree}


def probability(scores, event, *, given=()):
    """By brute force: that `event(tree)` holds, among the trees that have the `given` spans."""
    wanted = {span for span in given if span[0] < span[1]}
    trees = [tree for tree in binary_trees(0, len(scores) - 1) if wanted <= spans_of(tree)]
    weights = [math.exp(sum(scores[node] for node in tree)) for tree in trees]
    return sum(w for w, tree in zip(weights, trees, strict=True) if event(tree)) / sum(weights)


@st.composite
def trees(draw, size):
    """Any valid MCDTB tree over `size` paragraphs."""
    units, nodes = [(number, number) for number in range(1, size + 1)], []
    while len(units) > 1:
        start = draw(st.integers(0, len(units) - 2))
        end = draw(st.integers(start + 2, len(units)))
        if end - start > 2:
            label = draw(st.sampled_from(MCDTB.nary)), ALL
        else:
            label = draw(st.sampled_from(MCDTB.names)), draw(st.sampled_from(CENTERS))
        nodes.append(Node(tuple(units[start:end]), *label))
        units[start:end] = [nodes[-1].span]
    return top_down(nodes)


def random_scoring(size, seed=0):
    """A table with a score of its own for every candidate."""
    chance = np.random.default_rng([size, seed])
    rows = len(chart.candidates(size)[0])
    return DenseScoring(
        count=size,
        divisions=chance.normal(scale=3, size=rows).astype(np.float32),
        # Lists are common, so that chains of them form.
        relations=chance.permuted(np.tile(np.uint8([0, 1, 4, 10]), (rows, 1)), axis=1)[
            :, :3
        ].copy(),
        chances=np.tile(np.float16([0.5, 0.25, 0.125]), (rows, 1)),
        centers=np.uint8([label.center - 1 for label in MCDTB.labels]),
        scheme=MCDTB,
    )
