"""What the earlier `fast` parser sees of an article: mostly how alike its paragraphs are."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, pad

from inference.discourse.spans.features import VIEWS
from inference.discourse.spans.likeness import BUCKETS, bigrams
from inference.discourse.spans.outline import Outline, read_outline
from inference.discourse.spans.paragraphs import Encoding
from inference.folders.earlier.candidates import SHAPE_SIZE, shape
from inference.folders.earlier.cues import CUE_SIZE, cues

COMPONENTS = 32
CONTENT_SCALE = 0.5  # small, so that the network leans on similarities first
VECTOR_SCALE = 0.06  # sets the pace at which the probe learns
COMPARED = 2  # of the views: the clause ends serve the probe alone
MEASURES = 3  # of similarity: bigrams, whole paragraphs, openings
PARAGRAPH_SIZE = 6 + 6 * MEASURES + CUE_SIZE
CANDIDATE_SIZE = SHAPE_SIZE + 7 * MEASURES
CONTENT_SIZE = COMPARED * COMPONENTS


@dataclass(frozen=True)
class Features:
    paragraphs: Tensor  # [size, PARAGRAPH_SIZE]
    content: Tensor  # [size, CONTENT_SIZE]: what each paragraph is about
    similarity: Tensor  # [size, size, MEASURES], zero on the diagonal
    vectors: Tensor  # [size, VIEWS * width]
    outline: Outline

    @property
    def size(self) -> int:
        return len(self.paragraphs)

    def describe(self, posts: Tensor) -> Tensor:
        """[candidates, CANDIDATE_SIZE] for nodes given as fenceposts (see `chart`)."""
        (i, k, j), similarity = posts, self.similarity
        sums = pad(similarity.cumsum(0).cumsum(1), (0, 0, 1, 0, 1, 0))

        def mean(top: Tensor, bottom: Tensor, start: Tensor, end: Tensor, count: Tensor) -> Tensor:
            block = sums[bottom, end] - sums[top, end] - sums[bottom, start] + sums[top, start]
            return block / count.clamp(min=1)[:, None]

        left, right = k - i, j - k
        return torch.cat(
            [
                shape(posts, self.size),
                mean(i, k, k, j, left * right),  # across the gap
                mean(i, k, i, k, left * (left - 1)),  # within the left side
                mean(k, j, k, j, right * (right - 1)),  # within the right side
                mean(i, i + 1, k, j, right),  # the first paragraph to the right side
                mean(i, k, k, k + 1, left),  # the left side to the paragraph after the gap
                similarity[i, k],  # the two sides' first paragraphs
                similarity[k - 1, k],  # the two paragraphs at the gap
            ],
            dim=1,
        )


class Featuriser(nn.Module):
    """Holds statistics of the training corpus."""

    idf: Tensor
    mean: Tensor
    deviation: Tensor
    axes: Tensor
    typical: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("idf", torch.ones(BUCKETS))
        self.register_buffer("mean", torch.zeros(VIEWS, width))
        self.register_buffer("deviation", torch.ones(VIEWS, width))
        self.register_buffer("axes", torch.zeros(COMPARED, width, COMPONENTS))
        self.register_buffer("typical", torch.zeros(MEASURES))
        self.register_buffer("spread", torch.ones(MEASURES))

    def forward(self, encoding: Encoding) -> Features:
        size = len(encoding.texts) - 1
        everything = (self._similarity(encoding) - self.typical) / self.spread
        similarity = everything[1:, 1:] * (1 - torch.eye(size))[..., None]
        index = torch.arange(size)
        is_earlier = (index[None] < index[:, None])[..., None]
        closest, where = similarity.masked_fill(~is_earlier, -math.inf).max(dim=1)
        length = torch.tensor([math.log((len(text) + 5) / 90) for text in encoding.texts[1:]])
        place = [index / size, 1 / (index + 1), 1 / (size - index), index == size - 1]
        paragraphs = torch.cat(
            [
                torch.stack([*place, length, length - length.mean()], dim=1),
                everything[1:, 0] * bool(encoding.texts[0]),  # to the title
                similarity[:, 0],  # to the lead
                similarity[index, (index - 1).clamp(min=0)],
                similarity[index, (index + 1).clamp(max=size - 1)],
                closest.nan_to_num(neginf=0),  # to the most alike earlier paragraph,
                (index[:, None] - where).clamp(min=1).log(),  # and how far back that is
                torch.tensor([cues(text) for text in encoding.texts[1:]]),
            ],
            dim=1,
        )
        vectors = self._standardise(encoding)[1:]
        content = torch.einsum("pvw,vwc->pvc", vectors[:, :COMPARED], self.axes).flatten(1)
        return Features(
            paragraphs,
            CONTENT_SCALE * content,
            similarity,
            VECTOR_SCALE * vectors.flatten(1),
            read_outline(encoding.texts[1:]),
        )

    def _standardise(self, encoding: Encoding) -> Tensor:
        return (encoding.vectors.float() - self.mean) / self.deviation

    def _similarity(self, encoding: Encoding) -> Tensor:
        """[rows, rows, MEASURES] of cosines."""
        hashed = [bigrams(text) for text in encoding.texts]
        seen = torch.unique(torch.cat(hashed))
        bags = torch.stack([torch.isin(seen, row) for row in hashed]) * self.idf[seen]
        views = self._standardise(encoding).unbind(1)[:COMPARED]
        units = [normalize(rows, dim=1) for rows in (bags, *views)]
        words, whole, opening = (unit @ unit.T for unit in units)
        # Most overlaps are near zero; the root spreads them out.
        return torch.stack([words.sqrt(), whole, opening], dim=-1)
