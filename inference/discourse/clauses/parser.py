"""A parser whose leaves are clauses or sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch

from inference.cache import Cache
from inference.discourse.article_parser import ArticleParser
from inference.discourse.clauses.characters import check_text
from inference.discourse.clauses.config import ClauseConfig
from inference.discourse.clauses.encoding import Encoding, encode
from inference.discourse.clauses.features import featurise
from inference.discourse.clauses.network import Network
from inference.discourse.clauses.scorer import classes_of, to_head
from inference.discourse.clauses.segmenter import chances_of, segment
from inference.discourse.long.scoring import LongScoring
from inference.discourse.segments import Segment, by_rule
from inference.discourse.tree import Text
from inference.encoder import get_encoder
from inference.epochs import Unasked
from inference.folder import Saved, write_folder
from inference.progress import Progress, silent


class ClauseParser(ArticleParser):
    config: ClauseConfig

    def __init__(
        self,
        config: ClauseConfig,
        network: Network,
        *,
        trained_on: Iterable[int],
        device: str | None = None,
    ) -> None:
        self.config = replace(config, epochs=Unasked(config.epochs))
        self.unit = self.own_unit = config.unit
        self.scheme = network.scheme
        network.load_state_dict(network.stored_weights())  # so that saving changes no parse
        self.network = network.eval()
        self.trained_on = frozenset(trained_on)
        self.encoder = get_encoder(config.encoder, device=device)

    def score_all(
        self, articles: Sequence[Text], *, cache: Cache | None = None, progress: Progress = silent
    ) -> list[LongScoring]:
        """An article's own segments are kept. Its title is not read."""
        scorings = []
        for done, article in enumerate(articles, 1):
            check_text(article.paragraphs)
            read = encode(
                self.encoder, article.paragraphs, self.config, cache=cache, progress=progress
            )
            scorings.append(self.score(read, article.segments))
            progress("encode", done, len(articles))
        return scorings

    @torch.no_grad()
    def score(self, encoding: Encoding, segments: Sequence[Segment] | None = None) -> LongScoring:
        self.check_width(encoding)
        certainty = None
        if not segments and self.unit != self.own_unit:
            segments = by_rule(encoding.paragraphs, self.unit)
        if not segments:
            chances = chances_of(self.network.segmenters, encoding)
            segments = segment(encoding, chances, self.config.threshold)
            rows = [encoding.characters.row_at(one.paragraph, one.end) - 1 for one in segments]
            certainty = np.array([1, *chances[rows].tolist()], np.float16)
        features, config = featurise(encoding, segments), self.config
        read = [(scorer, scorer(features)) for scorer in self.network.scorers]
        split = to_head([(one.split, posts) for one, posts in read], config.split_temperature)
        labels = to_head([(one.labels, posts) for one, posts in read], config.label_temperature)
        breaks, classes = features.breaks.numpy(), classes_of(self.scheme)
        scoring = LongScoring(segments, breaks, split, labels, classes, self.scheme, certainty)
        return scoring.loosened()

    def check_width(self, encoding: Encoding) -> None:
        found, wanted = encoding.width, self.network.width
        self.encoder.check_width(found, wanted, trained_with=self.config.encoder)

    def save(self, folder: Path) -> None:
        weights = self.network.stored_weights()
        recipe, settings = self.config.recipe, asdict(self.config)
        saved = Saved(recipe, settings, weights, self.trained_on, scheme=self.scheme)
        write_folder(folder, "parser", saved)

    @classmethod
    def restore(cls, saved: Saved, *, device: str | None = None) -> "ClauseParser":
        assert saved.scheme
        config = ClauseConfig(**saved.settings)
        width = saved.weights["segmenting.0.project.weight"].shape[1]
        network = Network(config, width, saved.scheme)
        network.load_state_dict(saved.weights)
        return cls(config, network, trained_on=saved.trained_on, device=device)
