"""A parser of the `paper` recipe."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import torch
from torch import Tensor

from inference.discourse.config import PaperConfig
from inference.discourse.decoding.head_scoring import PARAGRAPH, HeadScoring
from inference.discourse.decoding.pointers import Pointers
from inference.discourse.parser import TrainableParser
from inference.discourse.pointers.network import Network
from inference.discourse.pointers.reading import encode_all
from inference.discourse.spans.layers import to_head
from inference.discourse.trees.tree import Text
from inference.encoder.cache import Cache
from inference.encoder.frozen import Encoder, get_encoder
from inference.folders.saving import Saved
from inference.progress import Progress, silent


class PointerParser(TrainableParser[PaperConfig, Network]):
    @classmethod
    def restore(cls, saved: Saved, device: str | None) -> Self:
        config, width = saved.config(PaperConfig), saved.weights["standardise.mean"].shape[-1]
        network = saved.network(lambda: Network(config, width, saved.scheme))
        tuned = saved.encoder and Encoder(str(saved.encoder), device)
        encoder = tuned or get_encoder(config.encoder, device=device)
        return cls(config, network, saved.scheme, encoder, saved.trained_on)

    def score_all(
        self, articles: Sequence[Text], *, cache: Cache | None = None, progress: Progress = silent
    ) -> list[HeadScoring]:
        """No other model has the same tuned encoder, so its output is not worth keeping."""
        self.encoder.check_weights(self.config, progress)
        cache = None if self.config.tuned_layers else cache
        encodings = encode_all(self.encoder, articles, self.config, cache, progress)
        return list(map(self._score, articles, encodings))

    @torch.no_grad()
    def _score(self, article: Text, vectors: Tensor) -> HeadScoring:
        self.check_width(vectors.shape[-1])
        network = self.network
        _, split, combine, posts = network([network.featurise(article.paragraphs, vectors)])
        pairs = zip(network.split.arrays(split), network.combine.arrays(combine), strict=True)
        return HeadScoring(
            split=to_head([(network.divisions, posts)]),
            labels=to_head([(network.labels, posts)]),
            links=np.zeros((len(posts), 0), np.intp),
            breaks=np.full(len(posts), PARAGRAPH, np.int8),
            scheme=self.scheme,
            pointers=Pointers(*(torch.stack(pair).half().numpy() for pair in pairs)),
        ).compacted()
