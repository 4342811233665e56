"""What the network reads of each leaf, be it a paragraph, a sentence or a clause."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, pad

from inference.discourse.decoding.blocks import depths_in
from inference.discourse.decoding.chart import Indices
from inference.discourse.decoding.head_scoring import PARAGRAPH, SENTENCE
from inference.discourse.decoding.links import LIKEST, NONE, RANKING, Links
from inference.discourse.spans import likeness
from inference.discourse.spans.outline import ROLE_SIZE, Outline, read_outline

VIEWS = 3
REACHES = 1, 3, 8, 20  # how many leaves on each side of a post are compared
CUES = 14 + 2 * len(REACHES) + ROLE_SIZE + likeness.LIKENESS_SIZE + 3
LIKENESS_CUES = [*range(14, 22), *range(36, 36 + likeness.LIKENESS_SIZE)]  # cohesion is one
CLOSERS = "」』）)]】\"'"


class Leaves(NamedTuple):
    """A text as the encoder has read it. Row 0 is its title, which may be empty."""

    texts: Sequence[str]
    vectors: Tensor  # [rows, VIEWS, width]: a mean, an opening and an ending
    breaks: NDArray[np.int8]  # [posts]: see `breaks_of`
    paragraphs: Sequence[str]  # in which the outline is found


class Features(NamedTuple):
    vectors: Tensor  # [leaves, VIEWS * width]
    cues: Tensor  # [leaves, CUES]
    breaks: NDArray[np.int8]
    links: Links


class Standardiser(nn.Module):
    """Holds statistics of the first training corpus. Retraining leaves them as they are."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, views: int, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(views, width))
        self.register_buffer("deviation", torch.ones(views, width))

    def fit(self, vectors: Sequence[Tensor]) -> None:
        rows = torch.cat(list(vectors)).float()
        self.mean, self.deviation = rows.mean(dim=0), rows.std(dim=0) + 1e-3

    def forward(self, vectors: Tensor) -> Tensor:
        return (vectors.float() - self.mean) / self.deviation


class Featuriser(nn.Module):
    idf: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.standardise = Standardiser(VIEWS, width)
        self.register_buffer("idf", torch.ones(likeness.BUCKETS))

    def fit(self, texts: Sequence[Leaves]) -> None:
        self.standardise.fit([one.vectors[1:] for one in texts])
        present = torch.cat([torch.unique(likeness.bigrams(*one.texts)) for one in texts])
        self.idf = ((len(texts) + 2) / (present.bincount(minlength=likeness.BUCKETS) + 1)).log()

    def forward(self, leaves: Leaves) -> Features:
        vectors, breaks, size = (
            self.standardise(leaves.vectors),
            leaves.breaks,
            len(leaves.texts) - 1,
        )
        alike = likeness.compare(leaves.texts, vectors, self.idf)
        outline = read_outline(leaves.paragraphs)
        cues = [
            _layout(breaks, leaves.texts[1:]),
            _cohesion(leaves.vectors[1:, 0].float()),
            outline.roles[groups_of(breaks, PARAGRAPH)],
            likeness.describe_likeness(alike[1:, 1:], alike[1:, 0] * bool(leaves.texts[0])),
            places(size),
        ]
        links = outline.links(np.flatnonzero(breaks == PARAGRAPH))
        links[:, RANKING:LIKEST] = _ranking_links(outline, breaks)
        links[:, LIKEST:] = likeness.likest_links(alike[1:, 1:])
        return Features(vectors[1:].flatten(1), torch.cat(cues, dim=1), breaks, links)


def places(size: int) -> Tensor:
    """[leaves, 3]: how far into the text each is, and how near to each end."""
    index = torch.arange(size)
    return torch.stack([index / size, 1 / (index + 1), 1 / (size - index)], dim=1)


def groups_of(breaks: NDArray[np.int8], level: int) -> Indices:
    """[leaves]: the number of its sentence or paragraph, from 0."""
    return np.cumsum(breaks[:-1] >= level) - 1


def _layout(breaks: NDArray[np.int8], texts: Sequence[str]) -> Tensor:
    """Where a leaf stands in its sentence and its paragraph, and what those are like."""
    lengths = np.array([max(len(text), 1) for text in texts])
    is_bare = np.array([text.rstrip(CLOSERS)[-1:].isalnum() for text in texts])
    place = np.arange(len(texts))
    columns = [np.log(lengths) - 2, is_bare, place == 0, place == len(texts) - 1]
    for level in (SENTENCE, PARAGRAPH):
        opens, closes, group = breaks[:-1] >= level, breaks[1:] >= level, groups_of(breaks, level)
        size = np.bincount(group, lengths)[group]
        like = [np.log(size.clip(max=400)) - math.log(50), size < 25, is_bare[closes][group]]
        columns += [opens, closes, *like]
    return torch.from_numpy(np.stack(columns, axis=1)).float()


def _cohesion(means: Tensor) -> Tensor:
    """How alike the text is on the two sides of a leaf's first post, and of its last."""
    sums = pad((means - means.mean(dim=0)).cumsum(0), (0, 0, 1, 0))
    posts, reaches = torch.arange(len(sums))[:, None], torch.tensor(REACHES)
    before, after = (
        sums[(posts - reaches).clamp(min=0)],
        sums[(posts + reaches).clamp(max=len(means))],
    )
    by_post = 3 * cosine_similarity(sums[:, None] - before, after - sums[:, None], dim=2, eps=1e-2)
    return torch.cat([by_post[:-1], by_post[1:]], dim=1)


def _ranking_links(outline: Outline, breaks: NDArray[np.int8]) -> Indices:
    """A post ranks by how few sections it lies within, and then by what it opens and ends."""
    sections = [(start + 1, end) for start, end in outline.ends.items()]
    is_opening = np.array([*map(bool, outline.openers), True])
    depths = depths_in(sections, len(outline.openers)) - is_opening / 2
    levels = np.full(len(breaks), depths.max()) + PARAGRAPH - breaks
    levels[breaks == PARAGRAPH] = depths
    levels[[0, -1]] = -np.inf
    posts = np.arange(len(breaks))
    # each [posts, posts]
    ranks = levels < levels[:, None], levels <= levels[:, None]
    before = [np.where(np.tril(rank, -1), posts, NONE).max(axis=1) for rank in ranks]
    after = [np.where(np.triu(rank, 1), posts, posts[-1]).min(axis=1) for rank in ranks]
    return np.stack([*before, *after], axis=1)
