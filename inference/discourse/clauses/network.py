"""All the weights of a model for the units below the paragraph."""

from collections.abc import Iterable
from typing import cast

from torch import nn

from inference.discourse.clauses.config import ClauseConfig
from inference.discourse.clauses.scorer import Scorer, classes_of
from inference.discourse.clauses.segmenter import Segmenter
from inference.schemes import Scheme


class Network(nn.Module):
    def __init__(self, config: ClauseConfig, width: int, scheme: Scheme) -> None:
        super().__init__()
        self.width, self.scheme = width, scheme
        self.segmenting = nn.ModuleList(Segmenter(config, width) for _ in range(config.segmenters))
        classes = len(classes_of(scheme))
        self.scoring = nn.ModuleList(Scorer(config, width, classes) for _ in range(config.members))

    @property
    def segmenters(self) -> list[Segmenter]:
        return list(cast(Iterable[Segmenter], self.segmenting))

    @property
    def scorers(self) -> list[Scorer]:
        return list(cast(Iterable[Scorer], self.scoring))
