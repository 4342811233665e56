"""Chooses which candidates of a long article a tree CRF scores, by looking through windows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from inference.discourse.decoding import chart
from inference.discourse.decoding.blocks import blocks_of, nest
from inference.discourse.decoding.chart import Floats, Indices
from inference.discourse.decoding.scoring import MAX_BLOCK
from inference.discourse.decoding.steps import posts_of
from inference.folders.earlier.candidates import Scorer, label_tables, score_in_parts
from inference.folders.earlier.scorings import SparseScoring, key_of
from inference.schemes import Scheme

TINY = 1e-280
WINDOW = 24  # units
THINNING = 3  # one post in so many goes on to the next round
SHARPNESS = 2.0  # from a post's strength to a logit


class Charted(NamedTuple):
    """The rows of several charts, one after the other."""

    posts: Indices  # [3, rows]
    choices: Floats  # that the span divides there, if it is a node
    divisions: Floats  # that it is a node and divides there, if its chart's whole is a node
    relations: Tensor  # [rows, relations]


def score_sparsely(size: int, scorer: Scorer, centers: Tensor, scheme: Scheme) -> SparseScoring:
    """Score the candidates of each block, and all narrow ones, which a pin may bring into play."""
    strengths = SHARPNESS * _strengths(size, scorer)
    none = np.array([-1], np.int32)
    by_gaps = SparseScoring(
        strengths=strengths,
        usual=none,
        spans=none[:0],
        keys=none,
        logits=none.astype(np.float32),
        **label_tables(torch.zeros(0, len(centers)), centers, scheme),
    )
    spans = blocks_of(by_gaps)
    narrow = _chart(_windows(np.arange(size + 1), MAX_BLOCK), scorer)
    blocks = _chart([np.array(posts_of(units)) for units in nest(spans, size)], scorer)

    # A span that is in both takes its rows from the window, which has them all.
    posts = np.concatenate([narrow.posts, blocks.posts], axis=1)
    keys, rows = np.unique(key_of(*posts, size=size), return_index=True)
    choices = np.concatenate([narrow.choices, blocks.choices])[rows]
    relations = torch.cat([narrow.relations, blocks.relations])[rows]
    # Together, a span's rows weigh as much as their strengths would, beside its other divisions.
    at_cuts = strengths[posts[1, rows]]
    logits = np.log(choices + TINY) + at_cuts - chart.log_softmax(at_cuts, keys // (size + 1))

    ranked = blocks.posts[:, np.argsort(-blocks.divisions, kind="stable")]
    likeliest = ranked[:, np.unique(ranked[1], return_index=True)[1]]
    return replace(
        by_gaps,
        strengths=strengths.astype(np.float32),
        usual=np.pad(keys.searchsorted(key_of(*likeliest, size=size)), 1).astype(np.int32),
        spans=np.array(sorted(spans), np.int32).reshape(-1, 2),
        keys=keys.astype(np.int32),
        logits=logits.astype(np.float32),
        **label_tables(relations, centers, scheme),
    )


def _strengths(size: int, scorer: Scorer) -> Floats:
    """Per post, how wide the two sides of the node that divides there are expected to be, as logs.

    A window sees only narrow nodes. So the strongest posts go on to a round of their own, where a
    window reaches further, until one window holds the whole article.
    """
    strengths, posts = np.zeros(size + 1), np.arange(size + 1)
    while True:
        windows = _windows(posts, WINDOW)
        margins = np.zeros(size + 1)  # how far from its window's edge a post was judged
        for window, charted in zip(windows, _charts(windows, scorer), strict=True):
            i, k, j = charted.posts
            expected = np.bincount(k, charted.divisions * np.log((k - i) * (j - k)))
            margin = np.minimum(np.arange(len(window)), np.arange(len(window))[::-1])
            better = margin > margins[window]
            margins[window[better]] = margin[better]
            strengths[window[better]] = expected[window[better]]
        if len(windows) == 1:
            return strengths
        inner = posts[1:-1][np.argsort(-strengths[posts[1:-1]], kind="stable")]
        posts = np.sort([0, *inner[: max(WINDOW - 1, len(inner) // THINNING)], size])


def _windows(posts: Indices, width: int) -> list[Indices]:
    """Each overlaps the next by half."""
    last = max(0, len(posts) - 1 - width)
    return [posts[start : start + width + 1] for start in (*range(0, last, width // 2), last)]


def _charts(groups: Sequence[Indices], scorer: Scorer) -> list[Charted]:
    """A chart over each group of posts."""
    rows = [np.take(posts, chart.candidates(len(posts) - 1)) for posts in groups]
    counts = [of_window.shape[1] for of_window in rows]
    scored = score_in_parts(scorer, torch.from_numpy(np.concatenate(rows, axis=1)))
    charts = []
    for posts, of_window, scores, relations in zip(
        groups, rows, *(torch.split(values, counts) for values in scored), strict=True
    ):
        cube = chart.to_cube(scores.double().numpy(), len(posts) - 1)
        solved, (i, k, j) = chart.solve(cube), chart.candidates(len(posts) - 1)
        logits = cube[i, k, j] + solved.inside[i, k - i] + solved.inside[k, j - k]
        choices = np.exp(logits - solved.inside[i, j - i])
        charts.append(Charted(of_window, choices, solved.divisions, relations))
    return charts


def _chart(groups: Sequence[Indices], scorer: Scorer) -> Charted:
    posts, choices, divisions, relations = zip(*_charts(groups, scorer), strict=True)
    return Charted(np.hstack(posts), np.hstack(choices), np.hstack(divisions), torch.cat(relations))
