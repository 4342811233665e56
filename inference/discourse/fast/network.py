"""The `fast` recipe's network: it scores candidate nodes, and labels chosen ones."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from inference.discourse.config import Config
from inference.discourse.fast.encoding import VIEWS
from inference.discourse.fast.features import (
    CANDIDATE_SIZE,
    CONTENT_SIZE,
    PARAGRAPH_SIZE,
    Features,
    Featuriser,
    gather,
)
from inference.discourse.fast.sections import SectionMember, gather_outlined
from inference.discourse.span_scorer import (
    CANDIDATES_AT_ONCE,
    CandidateMLP,
    Candidates,
    center_table,
)
from inference.schemes import MCDTB, Scheme


class Member(nn.Module):
    """One model of the ensemble."""

    def __init__(self, config: Config, width: int, scheme: Scheme = MCDTB) -> None:
        super().__init__()
        hidden, dropout = config.hidden, config.dropout
        self.dropout = nn.Dropout(dropout)
        self.feature_dropout = nn.Dropout(config.feature_dropout)
        self.content_dropout = nn.Dropout(0.5)
        self.context = nn.GRU(PARAGRAPH_SIZE, hidden, bidirectional=True)
        self.structure, self.relation = (
            CandidateMLP(
                2 * hidden + CONTENT_SIZE, CANDIDATE_SIZE, n, hidden=hidden, dropout=dropout
            )
            for n in (1, len(scheme.labels))
        )
        # Whole vectors overfit in an MLP, but a linear layer that starts at zero learns relations.
        self.probe = nn.Parameter(torch.zeros(VIEWS * width, 3 * len(scheme.labels)))
        self.center = center_table(scheme)

    def read(self, batch: Sequence[Features]) -> tuple[Tensor, Tensor]:
        """Per paragraph of the batch, its state for the MLPs, and what the probe makes of it."""
        inputs = self.feature_dropout(torch.cat([features.paragraphs for features in batch]))
        packed = pack_sequence(inputs.split([one.size for one in batch]), enforce_sorted=False)
        context = torch.cat(unpack_sequence(self.context(packed)[0]))
        content = torch.cat([features.content for features in batch])
        states = torch.cat([self.dropout(context), self.content_dropout(content)], dim=1)
        return states, torch.cat([features.vectors for features in batch]) @ self.probe

    def rate(self, read: tuple[Tensor, Tensor], nodes: Candidates) -> Tensor:
        """[candidates]: each one's score as a node of a tree."""
        scores: Tensor = self.structure(read[0], self._thinned(nodes))
        return scores[:, 0]

    def label(self, read: tuple[Tensor, Tensor], nodes: Candidates) -> Tensor:
        """[candidates, relations] of logits.

        The probe votes on the paragraphs before and after the gap, and on the right side's mean.
        """
        before, after, within = read[1].chunk(3, dim=1)
        _, left, right, last = nodes.corners.T
        sums = pad(within.cumsum(0), (0, 0, 1, 0))
        side: Tensor = (sums[last + 1] - sums[right]) / (last + 1 - right)[:, None]
        logits: Tensor = self.relation(read[0], self._thinned(nodes))
        return logits + before[left] / 2 + after[right] + side

    def _thinned(self, nodes: Candidates) -> Candidates:
        return Candidates(nodes.corners, self.feature_dropout(nodes.described))


class Network(nn.Module):
    """Small enough that it always runs on the CPU, wherever the encoder does."""

    def __init__(self, config: Config, width: int, scheme: Scheme = MCDTB) -> None:
        super().__init__()
        self.scheme = scheme
        self.featuriser = Featuriser(width)
        self.members = [Member(config, width, scheme) for _ in range(config.members)]
        self.ensemble = nn.ModuleList(self.members)
        self.set_sections([SectionMember(config) for _ in range(config.section_members)])

    def set_sections(self, members: list[SectionMember]) -> None:
        self.section_members, self.sections = members, nn.ModuleList(members)

    def score(self, features: Features, posts: Tensor) -> tuple[Tensor, Tensor]:
        """The members' mean verdict on each candidate.

        First its score as a node of a tree, [candidates], then its probability of each
        relation, [candidates, relations].
        """
        read = [(member, member.read([features])) for member in self.members]
        scores, relations = [], []
        for part in torch.split(posts, CANDIDATES_AT_ONCE, dim=1):
            nodes = gather([features], [part])
            scores.append(torch.stack([m.rate(own, nodes) for m, own in read]).mean(dim=0))
            votes = torch.stack([m.label(own, nodes).softmax(dim=1) for m, own in read])
            relations.append(votes.mean(dim=0))
        divisions = torch.cat(scores)
        if features.outline and self.section_members:
            divisions = divisions.lerp(self._by_sections(features, posts), features.outline.weight)
        return divisions, torch.cat(relations)

    def _by_sections(self, features: Features, posts: Tensor) -> Tensor:
        read = [(member, member.read([features])) for member in self.section_members]
        scores = []
        for part in torch.split(posts, CANDIDATES_AT_ONCE, dim=1):
            nodes = gather_outlined([features], [part])
            scores.append(torch.stack([m.rate(own, nodes) for m, own in read]).mean(dim=0))
        return torch.cat(scores)

    def centers(self) -> Tensor:
        return torch.stack([member.center for member in self.members]).mean(dim=0)
