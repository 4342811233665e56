"""Scores the structure of articles that are long, or have headings.

Short newswire branches to the left and long texts by sections, so a network that has learned one
has the wrong habits for the other. These networks also see the outline, and know no labels.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from inference.discourse.config import Config
from inference.discourse.fast.features import (
    CANDIDATE_SIZE,
    CONTENT_SIZE,
    PARAGRAPH_SIZE,
    Features,
    gather,
)
from inference.discourse.fast.outline import FIT_SIZE, ROLE_SIZE, Outline
from inference.discourse.span_scorer import CandidateMLP, Candidates


def gather_outlined(batch: Sequence[Features], posts: Sequence[Tensor]) -> Candidates:
    """As `gather`, with how each candidate fits the outline at the end of its description."""
    corners, described = gather(batch, posts)
    fits = torch.cat([_outline(one).fit(own) for one, own in zip(batch, posts, strict=True)])
    return Candidates(corners, torch.cat([described, fits], dim=1))


class SectionMember(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        hidden, dropout = config.hidden, config.dropout
        self.dropout = nn.Dropout(dropout)
        self.feature_dropout = nn.Dropout(config.feature_dropout)
        self.content_dropout = nn.Dropout(0.5)
        self.context = nn.GRU(PARAGRAPH_SIZE + ROLE_SIZE, hidden, bidirectional=True)
        self.structure = CandidateMLP(
            2 * hidden + CONTENT_SIZE, CANDIDATE_SIZE + FIT_SIZE, 1, hidden=hidden, dropout=dropout
        )

    def read(self, batch: Sequence[Features]) -> Tensor:
        """Per paragraph of the batch, its state."""
        rows = [torch.cat([one.paragraphs, _outline(one).roles], dim=1) for one in batch]
        packed = pack_sequence(list(map(self.feature_dropout, rows)), enforce_sorted=False)
        context = torch.cat(unpack_sequence(self.context(packed)[0]))
        content = torch.cat([features.content for features in batch])
        return torch.cat([self.dropout(context), self.content_dropout(content)], dim=1)

    def rate(self, states: Tensor, nodes: Candidates) -> Tensor:
        """[candidates]: each one's score as a node of a tree."""
        described, fits = nodes.described[:, :CANDIDATE_SIZE], nodes.described[:, CANDIDATE_SIZE:]
        thinned = torch.cat([self.feature_dropout(described), fits], dim=1)
        scores: Tensor = self.structure(states, Candidates(nodes.corners, thinned))
        return scores[:, 0]


def _outline(features: Features) -> Outline:
    assert features.outline
    return features.outline
