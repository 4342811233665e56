"""The split module and the combine module, and what Wenmai adds to label their tree."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from inference.discourse.config import PaperConfig
from inference.discourse.decoding.head_scoring import classes_of
from inference.discourse.pointers.reading import VIEWS
from inference.discourse.spans import likeness
from inference.discourse.spans.features import Standardiser, places
from inference.discourse.spans.layers import BiRNN, CandidateLayers, Runs
from inference.discourse.spans.paragraphs import normalise
from inference.schemes import Scheme

CUES = likeness.LIKENESS_SIZE + 4
VECTOR_SCALE = 0.5  # small, so that the networks lean on the cues first


class Article(NamedTuple):
    vectors: Tensor  # [paragraphs, VIEWS * width]
    cues: Tensor  # [paragraphs, CUES]: how like the others each is, its place and its length


class Encoded(NamedTuple):
    paragraphs: Tensor  # [paragraphs of all articles, hidden]
    gaps: Tensor  # the same: the key of the gap after each
    start: Tensor  # [articles, hidden]: the encoder's last state


class PointerNetwork(nn.Module):
    def __init__(self, config: PaperConfig, width: int) -> None:
        super().__init__()
        hidden = config.hidden
        self.dropout, self.vector_dropout = (
            nn.Dropout(config.dropout),
            nn.Dropout(config.vector_dropout),
        )
        self.project = nn.Linear(VIEWS * width, 2 * hidden)
        self.cues = nn.Linear(CUES, 2 * hidden)
        self.encoder = BiRNN(nn.GRU, 2 * hidden, hidden)
        self.key = nn.Sequential(
            nn.Linear(4 * hidden, 2 * hidden), nn.GELU(), nn.Linear(2 * hidden, hidden)
        )
        self.decoder = nn.GRU(hidden, hidden)

    def encode(self, vectors: Tensor, cues: Tensor, runs: Runs) -> Encoded:
        """The BiGRU's directions are summed, to be as wide as the decoder."""
        inputs = gelu(self.project(self.vector_dropout(vectors)) + self.cues(cues))
        states = self.encoder(self.dropout(inputs), runs)
        rightward, leftward = states.chunk(2, dim=1)
        firsts, lasts = (order[0] for order in runs.inward)
        states = self.dropout(states)
        gaps = self.key(torch.cat([states, states.roll(-1, dims=0)], dim=1))
        return Encoded(rightward + leftward, gaps, rightward[lasts] + leftward[firsts])

    def forward(self, encoded: Encoded, runs: Runs, lasts: Tensor) -> Tensor:
        """[steps, articles, longest]: the score of the gap after each paragraph.

        `lasts` is [steps, articles]: the last paragraph of each step's sequence, from 0.
        `Pointers` does the same, a step at a time.
        """
        # each [longest, articles, hidden]
        paragraphs, gaps = (pad(rows, (0, 0, 0, 1))[runs.inward[0]] for rows in encoded[:2])
        fed = paragraphs[lasts, torch.arange(lasts.shape[1])]
        states = self.decoder(fed, encoded.start[None])[0]
        return torch.einsum("sah,pah->sap", states, gaps)

    def arrays(self, encoded: Encoded) -> list[Tensor]:
        """One article's, in the order of `Pointers`."""
        on_input, on_state, input_bias, state_bias = self.decoder.parameters()
        inputs = encoded.paragraphs @ on_input.T + input_bias
        return [encoded.gaps, inputs, on_state, state_bias, encoded.start[0]]


class Network(nn.Module):
    """The paper predicts structure only, so `labels` is Wenmai's.

    Nor does it say how likely a span is to be right, so `divisions` follows the modules' states
    for that, without changing them. It also divides a long article into blocks.
    """

    def __init__(self, config: PaperConfig, width: int, scheme: Scheme) -> None:
        super().__init__()
        self.width, hidden, dropout = width, config.hidden, config.dropout
        self.standardise = Standardiser(VIEWS, width)
        self.split, self.combine = PointerNetwork(config, width), PointerNetwork(config, width)
        self.topic = nn.Sequential(
            nn.Dropout(config.vector_dropout), nn.Linear(VIEWS * width, hidden), nn.GELU()
        )
        self.dropout = nn.Dropout(dropout)
        self.divisions = CandidateLayers(6 * hidden, 0, hidden, 1, dropout)
        self.labels = CandidateLayers(6 * hidden, 0, hidden, len(classes_of(scheme)), dropout)

    def featurise(self, paragraphs: Sequence[str], pooled: Tensor) -> Article:
        vectors, texts = self.standardise(pooled), list(map(normalise, paragraphs))
        alike = likeness.compare(texts, vectors.detach(), torch.ones(likeness.BUCKETS))
        lengths = torch.tensor([[math.log((len(text) + 5) / 90)] for text in texts])
        no_title = torch.zeros_like(alike[:, 0])
        cues = [likeness.describe_likeness(alike, no_title), places(len(texts)), lengths]
        return Article(VECTOR_SCALE * vectors.flatten(1), torch.cat(cues, dim=1))

    def forward(self, articles: Sequence[Article]) -> tuple[Runs, Encoded, Encoded, Tensor]:
        """Each module's encoding of the articles, and the states at their posts."""
        runs = Runs([len(article.cues) for article in articles])
        vectors, cues = (torch.cat(part) for part in zip(*articles, strict=True))
        split, combine = (one.encode(vectors, cues, runs) for one in (self.split, self.combine))
        states = torch.cat([split.paragraphs, combine.paragraphs, self.topic(vectors)], dim=1)
        return runs, split, combine, runs.by_post(self.dropout(states))

    def label_layers(self) -> list[CandidateLayers]:
        return [self.labels]
