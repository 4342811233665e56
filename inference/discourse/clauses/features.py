"""What the tree networks read of each segment."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, pad

from inference.discourse.clauses.characters import Characters
from inference.discourse.clauses.encoding import Encoding
from inference.discourse.fast.outline import ROLE_SIZE, find_roles
from inference.discourse.long.scoring import PARAGRAPH, SENTENCE, breaks_of
from inference.discourse.segments import Segment

VIEWS = 3
REACHES = 1, 3, 8, 20  # how many segments on each side of a post are compared
CUES = 14 + 2 * len(REACHES) + ROLE_SIZE
CLOSERS = "」』）)]】\"'"
# A step's number. With the spaces gone, only what follows tells it from a date or an amount.
STEP = re.compile(r"\A\d{1,2}(?![\d.、)%年月日时点个岁世万亿])")


class Features(NamedTuple):
    vectors: Tensor  # [segments, VIEWS * width]: the mean of its characters, the first, the last
    cues: Tensor  # [segments, CUES]
    breaks: Tensor  # [posts]: see `breaks_of`

    def groups(self, level: int) -> Tensor:
        """[segments]: the number of its sentence or paragraph, from 0."""
        return (self.breaks[:-1] >= level).cumsum(0) - 1


def featurise(encoding: Encoding, segments: Sequence[Segment]) -> Features:
    characters = encoding.characters
    posts = [0, *(characters.row_at(one.paragraph, one.end) for one in segments)]
    # A segment of spaces alone is read as the character next to it.
    rows = [(min(start, posts[-1] - 1), max(end, start + 1)) for start, end in pairwise(posts)]
    read = [encoding.vectors[start:end, : encoding.width].float() for start, end in rows]
    views = torch.stack([torch.stack([own.mean(dim=0), own[0], own[-1]]) for own in read])
    breaks = torch.from_numpy(breaks_of(encoding.paragraphs, segments)).long()
    texts = [characters.text[start:end] for start, end in rows]
    roles = find_roles(list(_for_outline(characters)))[[one.paragraph - 1 for one in segments]]
    cues = [_layout(breaks, texts), _cohesion(views[:, 0]), roles]
    return Features(views.flatten(1), torch.cat(cues, dim=1), breaks)


def _for_outline(characters: Characters) -> Iterator[str]:
    for start, end in pairwise(characters.starts):
        yield STEP.sub(r"\g<0> ", unicodedata.normalize("NFKC", characters.text[start:end]))


def _layout(breaks: Tensor, texts: Sequence[str]) -> Tensor:
    """Where a segment stands in its sentence and its paragraph, and what those are like."""
    lengths = torch.tensor([len(text) for text in texts]).float()
    is_bare = torch.tensor([text.rstrip(CLOSERS)[-1:].isalnum() for text in texts])
    place = torch.arange(len(texts))
    columns = [lengths.log() - 2, is_bare, place == 0, place == len(texts) - 1]
    for level in (SENTENCE, PARAGRAPH):
        opens, closes = breaks[:-1] >= level, breaks[1:] >= level
        group = opens.cumsum(0) - 1
        size = torch.zeros(int(opens.sum())).index_add(0, group, lengths)[group]
        is_short = size < 25
        like = [size.clamp(max=400).log() - math.log(50), is_short, is_bare[closes][group]]
        columns += [opens, closes, *like]
    return torch.stack([column.float() for column in columns], dim=1)


def _cohesion(means: Tensor) -> Tensor:
    """How alike the text is on the two sides of a segment's first post, and of its last."""
    sums = pad((means - means.mean(dim=0)).cumsum(0), (0, 0, 1, 0))
    posts = torch.arange(len(sums))
    alike = [
        cosine_similarity(
            sums - sums[(posts - reach).clamp(min=0)],
            sums[(posts + reach).clamp(max=len(means))] - sums,
            eps=1e-2,
        )
        for reach in REACHES
    ]
    by_post = 3 * torch.stack(alike, dim=1)
    return torch.cat([by_post[:-1], by_post[1:]], dim=1)
