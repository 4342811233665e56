"""The network that says where a span of segments divides, and how its two parts relate."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from inference.discourse.clauses.config import ClauseConfig
from inference.discourse.clauses.features import CUES, VIEWS, Features
from inference.discourse.long.head import Head, bucket
from inference.discourse.long.scoring import PARAGRAPH, SENTENCE
from inference.schemes import Scheme

BUCKETS = 14


def classes_of(scheme: Scheme) -> list[tuple[str, int]]:
    """Each relation with each Center that it allows."""
    return [(label.name, center) for label in scheme.labels for center in label.centers]


class CandidateLayers(nn.Module):
    """A `Head` that can be trained."""

    def __init__(self, width: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.posts = nn.Linear(width, 3 * hidden)
        self.widths = nn.Parameter(torch.zeros(2, BUCKETS, hidden))
        self.out = nn.Linear(hidden, outputs)

    def forward(self, posts: Tensor, candidates: Tensor) -> Tensor:
        """[candidates, outputs], for [3, candidates] of i, k and j."""
        i, k, j = candidates
        left, right = torch.from_numpy(bucket(candidates.diff(dim=0).numpy(), BUCKETS))
        tables = *self.posts(posts).chunk(3, dim=1), *self.widths
        terms = zip(tables, (i, k, j, left, right), strict=True)
        hidden = sum(table.index_select(0, index) for table, index in terms)
        return self.out(torch.relu(hidden))  # type: ignore[arg-type, no-any-return]


def to_head(members: Sequence[tuple[CandidateLayers, Tensor]], temperature: float) -> Head:
    """One head that gives the mean of the members' logits. Each comes with its posts."""
    tables = zip(*(one.posts(posts).chunk(3, dim=1) for one, posts in members), strict=True)
    layers, share = [one for one, _ in members], 1 / len(members) / temperature
    arrays = (
        *(torch.cat(table, dim=1) for table in tables),
        torch.cat([one.widths for one in layers], dim=2),
        torch.cat([one.out.weight.T for one in layers]) * share,
        torch.stack([one.out.bias for one in layers]).sum(dim=0) * share,
    )
    return Head(*(array.numpy() for array in arrays)).halved()


class Scorer(nn.Module):
    """BiLSTMs run over the segments, over the sentences, and over the paragraphs' cues alone."""

    def __init__(self, config: ClauseConfig, width: int, classes: int) -> None:
        super().__init__()
        hidden = config.hidden
        self.dropout = nn.Dropout(config.dropout)
        self.vector_dropout = nn.Dropout(config.vector_dropout)
        self.project = nn.Linear(VIEWS * width, 2 * hidden)
        self.cues = nn.Linear(CUES, 2 * hidden)
        self.near = nn.LSTM(2 * hidden, hidden, bidirectional=True)
        self.far = nn.LSTM(2 * hidden, hidden, bidirectional=True)
        self.layout = nn.Linear(CUES, hidden // 2)
        self.outline = nn.LSTM(hidden // 2, hidden // 2, bidirectional=True)
        post = 2 * (2 * hidden + 2 * (hidden // 2) + CUES)
        self.split = CandidateLayers(post, 5 * hidden // 8, 1)
        self.labels = CandidateLayers(post, hidden, classes)

    def forward(self, features: Features) -> Tensor:
        """[posts, width]: the states of the segments on both sides of each post."""
        vectors, cues = self.vector_dropout(features.vectors), features.cues
        states = gelu(self.project(vectors) + self.cues(cues))
        states = states + self.near(self.dropout(states))[0]
        sentence, paragraph = features.groups(SENTENCE), features.groups(PARAGRAPH)
        states = states + self.far(self.dropout(_means(states, sentence)))[0][sentence]
        outline = self.outline(gelu(self.layout(_means(cues, paragraph))))[0][paragraph]
        states = torch.cat([self.dropout(states), outline, cues], dim=1)
        return torch.cat([pad(states, (0, 0, 1, 0)), pad(states, (0, 0, 0, 1))], dim=1)


def _means(rows: Tensor, groups: Tensor) -> Tensor:
    counts = groups.bincount()[:, None]
    return rows.new_zeros(len(counts), rows.shape[1]).index_add(0, groups, rows) / counts
