"""A parser of the `fast` recipe."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray

from inference.discourse.config import Config, recipes_for, unit_of
from inference.discourse.decoding.head_scoring import HeadScoring
from inference.discourse.parser import TrainableParser
from inference.discourse.spans import clauses, paragraphs
from inference.discourse.spans.characters import check_text
from inference.discourse.spans.features import Leaves
from inference.discourse.spans.layers import to_head
from inference.discourse.spans.network import Batch, Network
from inference.discourse.spans.segmenter import chances_of, segment
from inference.discourse.trees.segments import Segment, by_rule
from inference.discourse.trees.tree import Text
from inference.encoder.cache import Cache
from inference.encoder.frozen import get_encoder
from inference.folders.saving import Saved
from inference.progress import Progress, silent


class SpanParser(TrainableParser[Config, Network]):
    @classmethod
    def restore(cls, saved: Saved, device: str | None) -> Self:
        config = saved.config(recipes_for(unit_of(saved.settings))[saved.recipe])
        assert isinstance(config, Config)
        width = saved.weights["featuriser.standardise.mean"].shape[-1]
        network = saved.network(lambda: Network(config, width, saved.scheme))
        encoder = get_encoder(config.encoder, device=device)
        return cls(config, network, saved.scheme, encoder, saved.trained_on)

    def score_all(
        self, articles: Sequence[Text], *, cache: Cache | None = None, progress: Progress = silent
    ) -> list[HeadScoring]:
        """Below the paragraph, an article's own segments are kept, and its title is not read."""
        encoder, depth = self.encoder, self.config.depth
        encoder.check_weights(self.config, progress)
        if self.unit == "paragraph":
            read = paragraphs.encode_all(encoder, articles, [depth], cache=cache, progress=progress)
            return [self.score(one.leaves()).compacted() for one in read]
        scorings = []
        for article in articles:
            check_text(article.paragraphs)
            encoding = clauses.encode(
                encoder, article.paragraphs, depth, cache=cache, progress=progress
            )
            segments, certainty = self._segment(encoding, article.segments)
            scorings.append(self.score(encoding.leaves(segments), segments, certainty).loosened())
            progress("encode", len(scorings), len(articles))
        return scorings

    @torch.no_grad()
    def score(
        self,
        leaves: Leaves,
        segments: Sequence[Segment] | None = None,
        certainty: NDArray[np.float16] | None = None,
    ) -> HeadScoring:
        self.check_width(leaves.vectors.shape[-1])
        features, config = self.network.featuriser(leaves), self.config
        batch = Batch([features])
        read = [(scorer, scorer(batch)) for scorer in self.network.scorers]
        return HeadScoring(
            split=to_head([(one.split, posts) for one, posts in read], config.split_temperature),
            labels=to_head([(one.labels, posts) for one, posts in read], config.label_temperature),
            links=features.links,
            scheme=self.scheme,
            consensus=config.consensus,
            segments=segments,
            breaks=features.breaks,
            certainty=certainty,
        )

    @torch.no_grad()
    def _segment(
        self, encoding: clauses.Encoding, given: Sequence[Segment] | None
    ) -> tuple[Sequence[Segment], NDArray[np.float16] | None]:
        """The segments, and if the model finds them, how sure it is of each post."""
        if given or self.unit != self.trained_unit:
            return given or by_rule(encoding.paragraphs, self.unit), None
        self.check_width(encoding.width)
        chances = chances_of(self.network.segmenters, encoding)
        segments = segment(encoding, chances, self.config.threshold)
        rows = [post - 1 for post in encoding.posts(segments)[1:]]
        return segments, np.array([1, *chances[rows].tolist()], np.float16)
