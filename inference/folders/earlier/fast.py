"""The `fast` parser of paragraphs, formats 1 to 3: a tree CRF, and networks for sections."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from inference import DEFAULT_ENCODER
from inference.discourse.decoding import chart
from inference.discourse.decoding.links import FIT_SIZE, describe
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.parser import Parser
from inference.discourse.spans.features import VIEWS
from inference.discourse.spans.outline import HEADING, ROLE_SIZE
from inference.discourse.spans.paragraphs import Encoding, encode_all
from inference.discourse.trees.tree import Text
from inference.encoder.cache import Cache
from inference.encoder.frozen import get_encoder
from inference.folders.earlier.candidates import (
    CandidateMLP,
    Candidates,
    label_tables,
    score_in_parts,
)
from inference.folders.earlier.cues import CUE_SIZE
from inference.folders.earlier.features import (
    CANDIDATE_SIZE,
    CONTENT_SIZE,
    PARAGRAPH_SIZE,
    Features,
    Featuriser,
)
from inference.folders.earlier.scorings import MAX_DENSE, DenseScoring
from inference.folders.earlier.settings import known_settings
from inference.folders.earlier.windows import score_sparsely
from inference.folders.saving import Saved
from inference.progress import Progress, silent
from inference.schemes import CENTERS, MCDTB

CONSENSUS_SCALE = 2.5


@dataclass(frozen=True, kw_only=True)
class Config:
    recipe: ClassVar[str] = "fast"
    method: ClassVar[str] = "BD-PN's split-or-combine decoding over a span scorer"

    encoder: str = DEFAULT_ENCODER
    encoder_digest: str = ""
    depth: float = 10 / 12
    opening_depth: float = 10 / 12
    members: int = 5
    section_members: int = 0
    hidden: int = 64
    consensus: float = 0.75  # the share of a score that its span's probability replaces
    seed: int = 1


class Member(nn.Module):
    def __init__(self, inputs: int, described: int, hidden: int) -> None:
        super().__init__()
        self.context = nn.GRU(inputs, hidden, bidirectional=True)
        self.structure = CandidateMLP(2 * hidden + CONTENT_SIZE, described, 1, hidden)

    def read(self, inputs: Tensor, features: Features) -> Tensor:
        return torch.cat([self.context(inputs)[0], features.content], dim=1)


class LabellingMember(Member):
    def __init__(self, hidden: int, width: int, labels: int) -> None:
        super().__init__(PARAGRAPH_SIZE, CANDIDATE_SIZE, hidden)
        self.relation = CandidateMLP(2 * hidden + CONTENT_SIZE, CANDIDATE_SIZE, labels, hidden)
        self.probe = nn.Parameter(torch.zeros(VIEWS * width, 3 * labels))
        self.center = nn.Parameter(torch.zeros(labels, len(CENTERS)))

    def label(self, states: Tensor, features: Features, nodes: Candidates) -> Tensor:
        """The probe votes on the paragraphs around the gap, and on the right side's mean."""
        before, after, within = (features.vectors @ self.probe).chunk(3, dim=1)
        _, left, right, last = nodes.corners.T
        sums = pad(within.cumsum(0), (0, 0, 1, 0))
        side: Tensor = (sums[last + 1] - sums[right]) / (last + 1 - right)[:, None]
        logits: Tensor = self.relation(states, nodes) + before[left] / 2 + after[right] + side
        return logits.softmax(dim=1)


class Network(nn.Module):
    def __init__(self, config: Config, width: int, labels: int) -> None:
        super().__init__()
        self.featuriser, hidden = Featuriser(width), config.hidden
        self.ensemble: Any = nn.ModuleList(
            LabellingMember(hidden, width, labels) for _ in range(max(config.members, 1))
        )
        self.sections: Any = nn.ModuleList(
            Member(PARAGRAPH_SIZE + ROLE_SIZE, CANDIDATE_SIZE + FIT_SIZE, hidden)
            for _ in range(config.section_members)
        )

    def score(self, features: Features, posts: Tensor) -> tuple[Tensor, Tensor]:
        """The members' mean, as a `Scorer` gives it."""
        nodes = Candidates.at(posts, features.describe(posts))
        read = [(one, one.read(features.paragraphs, features)) for one in self.ensemble]
        scores = _mean([one.structure(states, nodes) for one, states in read])
        relations = _mean([one.label(states, features, nodes) for one, states in read])
        outline, size = features.outline, features.size
        headings = sum(bool(one and one.kind == HEADING) for one in outline.openers[1:])
        if (share := min(1, max(0, size - 13) / 4 + headings / 2)) and self.sections:
            fit = torch.from_numpy(describe(outline.links(np.arange(size + 1)), *posts.numpy()))
            inputs = torch.cat([features.paragraphs, outline.roles], dim=1)
            nodes = Candidates.at(posts, torch.cat([nodes.described, fit[:, :FIT_SIZE]], dim=1))
            theirs = [one.structure(one.read(inputs, features), nodes) for one in self.sections]
            scores = scores.lerp(_mean(theirs), share)
        return scores[:, 0], relations


def _mean(tensors: list[Tensor]) -> Tensor:
    return torch.stack(tensors).mean(dim=0)


class FastParser(Parser):
    config: Config

    def __init__(self, saved: Saved, device: str | None) -> None:
        saved = _from_format_1(saved) if saved.format == 1 else saved
        self.config = saved._replace(settings=known_settings(saved.settings, Config)).config(Config)
        self.scheme, self.trained_on = saved.scheme, saved.trained_on
        self._width, labels = saved.weights["featuriser.mean"].shape[-1], len(self.scheme.labels)
        self._network = saved.network(lambda: Network(self.config, self._width, labels))
        self.encoder = get_encoder(self.config.encoder, device=device)

    def score_all(
        self, articles: Sequence[Text], *, cache: Cache | None = None, progress: Progress = silent
    ) -> list[Scoring]:
        self.encoder.check_weights(self.config, progress)
        depths = self.config.depth, self.config.opening_depth
        encodings = encode_all(self.encoder, articles, depths, cache=cache, progress=progress)
        return list(map(self._score, encodings))

    @torch.no_grad()
    def _score(self, encoding: Encoding) -> Scoring:
        found = encoding.vectors.shape[-1]
        self.encoder.check_width(found, self._width, trained_with=self.config.encoder)
        features = self._network.featuriser(encoding)
        size, centers = features.size, _mean([one.center for one in self._network.ensemble])

        def scorer(posts: Tensor) -> tuple[Tensor, Tensor]:
            return self._network.score(features, posts)

        if size > MAX_DENSE:
            return score_sparsely(size, scorer, centers, self.scheme)
        i, k, j = chart.candidates(size)
        scores, relations = score_in_parts(scorer, torch.from_numpy(np.stack([i, k, j])))
        if size > 1:
            spans = chart.solve(chart.to_cube(scores.double().numpy(), size)).spans
            agreed = CONSENSUS_SCALE * torch.from_numpy(spans[i, j]).float()
            scores = scores.lerp(agreed, self.config.consensus)
        tables = label_tables(relations, centers, self.scheme)
        return DenseScoring(count=size, divisions=scores.numpy(), **tables)


def _from_format_1(saved: Saved) -> Saved:
    """It had no cues, no probe and no third view. With zeros for those, it parses as it did."""
    weights = dict(saved.weights)
    for name, filler in (("featuriser.mean", 0), ("featuriser.deviation", 1)):
        weights[name] = pad(weights[name], (0, 0, 0, 1), value=filler)
    for name, weight in saved.weights.items():
        if ".context.weight_ih" in name:
            weights[name] = pad(weight, (0, CUE_SIZE))
        if name.endswith(".center"):
            shape = weights["featuriser.mean"].numel(), 3 * len(MCDTB.labels)
            weights[name.replace("center", "probe")] = torch.zeros(shape)
    settings = saved.settings | {"depth": 1, "opening_depth": 2 / 3, "consensus": 0}
    return saved._replace(settings=settings, weights=weights)
