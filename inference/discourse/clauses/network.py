"""All the weights of a model for the units below the paragraph."""

from collections.abc import Iterable
from typing import cast

import torch
from torch import Tensor, nn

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

    def stored_weights(self) -> dict[str, Tensor]:
        """In 16 bits. A scorer's widest layer is trained under heavy dropout, and 8 do for it."""
        weights = {name: one.half() for name, one in self.state_dict().items()}
        widest = (f"scoring.{at}.project.weight" for at in range(len(self.scoring)))
        return weights | {name: weights[name].to(torch.float8_e4m3fn) for name in widest}

    @property
    def segmenters(self) -> list[Segmenter]:
        return list(cast(Iterable[Segmenter], self.segmenting))

    @property
    def scorers(self) -> list[Scorer]:
        return list(cast(Iterable[Scorer], self.scoring))
