"""The network that says where a span of leaves divides, and how its two parts relate."""

from collections.abc import Iterable, Sequence
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from inference.discourse.config import Config
from inference.discourse.decoding.head_scoring import PARAGRAPH, SENTENCE, classes_of
from inference.discourse.decoding.links import DESCRIPTION_SIZE
from inference.discourse.spans.features import CUES, VIEWS, Features, Featuriser, groups_of
from inference.discourse.spans.layers import BiRNN, CandidateLayers, Runs
from inference.discourse.spans.segmenter import Segmenter
from inference.schemes import Scheme

BLANKED = 0.15  # the share of texts whose vectors a scorer must do without, in training


class Groups:
    """The sentences, or the paragraphs, of a batch."""

    def __init__(self, texts: Sequence[Features], level: int) -> None:
        grouped = [groups_of(one.breaks, level) for one in texts]
        self.runs = Runs([int(groups[-1]) + 1 for groups in grouped])
        opens = np.concatenate([one.breaks[:-1] >= level for one in texts])
        self._index = torch.from_numpy(opens.cumsum() - 1)

    def means(self, rows: Tensor) -> Tensor:
        counts = self._index.bincount()[:, None]
        return rows.new_zeros(len(counts), rows.shape[1]).index_add(0, self._index, rows) / counts

    def read(self, network: BiRNN, means: Tensor) -> Tensor:
        """For each leaf, its group's state."""
        states: Tensor = network(means, self.runs)
        return states.index_select(0, self._index)


class Batch:
    def __init__(self, texts: Sequence[Features]) -> None:
        self.vectors = torch.cat([one.vectors for one in texts])
        self.cues = torch.cat([one.cues for one in texts])
        self.runs = Runs([len(one.cues) for one in texts])
        self.sentences, self.paragraphs = Groups(texts, SENTENCE), Groups(texts, PARAGRAPH)


class Scorer(nn.Module):
    """BiLSTMs run over the leaves, over the sentences, and over the paragraphs' cues alone."""

    def __init__(self, config: Config, width: int, classes: int) -> None:
        super().__init__()
        hidden, dropout = config.hidden, config.dropout
        self.dropout, self.cue_dropout = nn.Dropout(dropout), nn.Dropout(dropout / 2)
        self.vector_dropout = nn.Dropout(config.vector_dropout)
        self.project = nn.Linear(VIEWS * width, 2 * hidden)
        self.cues = nn.Linear(CUES, 2 * hidden)
        self.near = BiRNN(nn.LSTM, 2 * hidden, hidden)
        self.far = BiRNN(nn.LSTM, 2 * hidden, hidden)
        self.layout = nn.Linear(CUES, hidden // 2)
        self.outline = BiRNN(nn.LSTM, hidden // 2, hidden // 2)
        post = 2 * (2 * hidden + 2 * (hidden // 2) + CUES)
        self.split = CandidateLayers(post, DESCRIPTION_SIZE, 5 * hidden // 8, 1, dropout)
        self.labels = CandidateLayers(post, DESCRIPTION_SIZE, hidden, classes, dropout)

    def forward(self, batch: Batch) -> Tensor:
        """[posts, width]"""
        content, cues = (
            self.project(self.vector_dropout(batch.vectors)),
            self.cue_dropout(batch.cues),
        )
        if self.training:
            content = (
                content * (torch.rand(len(batch.runs.first_posts), 1) >= BLANKED)[batch.runs.owners]
            )
        states = gelu(content + self.cues(cues))
        states = states + self.near(self.dropout(states), batch.runs)
        sentences, paragraphs = batch.sentences, batch.paragraphs
        states = states + sentences.read(self.far, self.dropout(sentences.means(states)))
        outline = paragraphs.read(self.outline, gelu(self.layout(paragraphs.means(cues))))
        return batch.runs.by_post(torch.cat([self.dropout(states), outline, cues], dim=1))


class Network(nn.Module):
    """Small enough that it always runs on the CPU, wherever the encoder does."""

    def __init__(self, config: Config, width: int, scheme: Scheme) -> None:
        super().__init__()
        self.width, classes = width, len(classes_of(scheme))
        self.featuriser = Featuriser(width)
        self.segmenting = nn.ModuleList(Segmenter(config, width) for _ in range(config.segmenters))
        self.scoring = nn.ModuleList(Scorer(config, width, classes) for _ in range(config.members))

    @property
    def segmenters(self) -> list[Segmenter]:
        return list(cast(Iterable[Segmenter], self.segmenting))

    @property
    def scorers(self) -> list[Scorer]:
        return list(cast(Iterable[Scorer], self.scoring))

    def label_layers(self) -> list[CandidateLayers]:
        return [scorer.labels for scorer in self.scorers]
