"""A parser of the `fast` recipe."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from inference.cache import Cache
from inference.discourse import chart
from inference.discourse.article_parser import ArticleParser, build_keeping
from inference.discourse.config import Config
from inference.discourse.decoding import Step, Strategy
from inference.discourse.fast.encoding import Encoding, encode_all
from inference.discourse.fast.network import Network
from inference.discourse.fast.upgrading import upgrade
from inference.discourse.long.windows import score_sparsely
from inference.discourse.scoring import MAX_DENSE, AnyScoring
from inference.discourse.span_scorer import all_fenceposts, to_scoring
from inference.discourse.tree import Node, Span, Text
from inference.encoder import get_encoder
from inference.epochs import Unasked
from inference.folder import Saved, write_folder
from inference.progress import Progress, silent
from inference.schemes import MCDTB

CONSENSUS_SCALE = 2.5  # at which confidences stay calibrated


def lean_to_consensus(scores: Tensor, size: int, share: float) -> Tensor:
    """Put its span's probability in place of a share of each candidate's score.

    The likeliest tree is not the one with the most right spans, and corrections count spans.
    """
    if size == 1:
        return scores
    spans = chart.solve(chart.to_cube(scores.double().numpy(), size)).spans
    i, _, j = chart.candidates(size)
    return scores.lerp(CONSENSUS_SCALE * torch.from_numpy(spans[i, j]).float(), share)


class FastParser(ArticleParser):
    config: Config

    def __init__(
        self,
        config: Config,
        network: Network,
        *,
        trained_on: Iterable[int],
        device: str | None = None,
    ) -> None:
        self.config = replace(config, epochs=Unasked(config.epochs))
        self.scheme = network.scheme
        self.network = network.eval()
        self.trained_on = frozenset(trained_on)
        self.encoder = get_encoder(config.encoder, device=device)

    def score_all(
        self, articles: Sequence[Text], *, cache: Cache | None = None, progress: Progress = silent
    ) -> list[AnyScoring]:
        encodings = encode_all(self.encoder, articles, self.config, cache=cache, progress=progress)
        return [self.score(encoding) for encoding in encodings]

    def decode(
        self, encoding: Encoding, *, keep: Iterable[Span] = (), strategy: Strategy = "both"
    ) -> tuple[list[Node], list[Step]]:
        """The light half of parsing: it needs neither the encoder nor a GPU."""
        return build_keeping(self.score(encoding), keep, strategy)

    @torch.no_grad()
    def score(self, encoding: Encoding) -> AnyScoring:
        self.check_width(encoding)
        features = self.network.featuriser(encoding)
        if features.size > MAX_DENSE:
            scorer = partial(self.network.score, features)
            return score_sparsely(features.size, scorer, self.network.centers(), self.scheme)
        divisions, relations = self.network.score(features, all_fenceposts(features.size))
        divisions = lean_to_consensus(divisions, features.size, self.config.consensus)
        centers = self.network.centers()
        return to_scoring(features.size, divisions, relations, centers, scheme=self.scheme)

    def check_width(self, encoding: Encoding) -> None:
        found, wanted = encoding.vectors.shape[-1], self.network.featuriser.mean.shape[-1]
        self.encoder.check_width(found, wanted, trained_with=self.config.encoder)

    def save(self, folder: Path) -> None:
        settings, weights = asdict(self.config), self.network.state_dict()
        saved = Saved(Config.recipe, settings, weights, self.trained_on, scheme=self.scheme)
        write_folder(folder, "parser", saved)

    @classmethod
    def restore(cls, saved: Saved, *, device: str | None = None) -> "FastParser":
        saved = upgrade(saved) if saved.format == 1 else saved
        config = Config(**saved.settings)
        network = Network(config, saved.weights["featuriser.mean"].shape[-1], saved.scheme or MCDTB)
        network.load_state_dict(saved.weights)
        return cls(config, network, trained_on=saved.trained_on, device=device)
