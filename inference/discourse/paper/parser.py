"""A parser of the `paper` recipe."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import torch

from inference.cache import Cache
from inference.discourse.article_parser import ArticleParser
from inference.discourse.config import PaperConfig
from inference.discourse.paper.network import Network
from inference.discourse.paper.reading import read_as_set
from inference.discourse.scoring import AnyScoring
from inference.discourse.tree import Text
from inference.encoder import Encoder, load_tuned
from inference.folder import Saved, write_folder
from inference.progress import Progress, silent
from inference.schemes import MCDTB

ARTICLES_AT_ONCE = 16


class PaperParser(ArticleParser):
    config: PaperConfig

    def __init__(
        self, config: PaperConfig, network: Network, encoder: Encoder, *, trained_on: Iterable[int]
    ) -> None:
        self.config, self.encoder, self.scheme = config, encoder, network.scheme
        self.network = network.to(encoder.load().device).eval()
        self.trained_on = frozenset(trained_on)

    @torch.no_grad()
    def score_all(
        self, articles: Sequence[Text], *, cache: Cache | None = None, progress: Progress = silent
    ) -> list[AnyScoring]:
        scorings: list[AnyScoring] = []
        for at in range(0, len(articles), ARTICLES_AT_ONCE):
            some = articles[at : at + ARTICLES_AT_ONCE]
            readings = read_as_set(self.encoder.load(), some, self.config)
            scorings += map(self.network.score, readings)
            progress("encode", len(scorings), len(articles))
        return scorings

    def save(self, folder: Path) -> None:
        weights = {name: w.to("cpu", copy=True) for name, w in self.network.state_dict().items()}
        settings, encoder = asdict(self.config), Path(self.encoder.source)
        saved = Saved(
            PaperConfig.recipe, settings, weights, self.trained_on, encoder, scheme=self.scheme
        )
        write_folder(folder, "parser", saved)

    @classmethod
    def restore(cls, saved: Saved, *, device: str | None = None) -> "PaperParser":
        assert saved.encoder
        # A folder that lacks these settings is from before them, when paragraphs ran on uncut.
        before = {"separated": False, "paragraph_tokens": saved.settings["max_tokens"]}
        config = PaperConfig(**before | saved.settings)
        width = saved.weights["split.encoder.weight_ih_l0"].shape[1]
        network = Network(config, width, saved.scheme or MCDTB)
        network.load_state_dict(saved.weights)
        encoder = load_tuned(saved.encoder, device=device)
        return cls(config, network, encoder, trained_on=saved.trained_on)
