"""The network that says, of each character, whether a segment ends with it."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from inference.discourse.config import Config
from inference.discourse.spans.clauses import Encoding
from inference.discourse.trees.segments import MAX_UNITS, Segment, cut, sentences
from inference.encoder.tokens import TOKEN_FLAGS

MARKS = 3  # that a paragraph begins with a character, that one ends with it, that a sentence does
OUTPUTS = 4
BLANKED = 0.15  # the share of characters whose vectors it must do without, in training
RULE_WEIGHT = 8.0  # logits between a sentence's end and any other place, before training
AT_ONCE, MARGIN = 2_000, 50  # characters, and more on each side for context


class Segmenter(nn.Module):
    """A BiLSTM. Only its first output is used, but the others help it learn: see `boundaries`."""

    def __init__(self, config: Config, width: int) -> None:
        super().__init__()
        hidden = config.hidden
        self.dropout = nn.Dropout1d(config.dropout)
        self.project = nn.Linear(width, 2 * hidden)
        self.flags = nn.Linear(TOKEN_FLAGS + MARKS, 2 * hidden)
        self.context = nn.LSTM(2 * hidden, hidden, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(8 * hidden, hidden)
        self.out = nn.Linear(hidden, OUTPUTS)
        self.rule = nn.Parameter(torch.zeros(OUTPUTS))
        nn.init.constant_(self.out.bias[0], -2.5)

    @torch.no_grad()
    def follow_sentence_rule(self) -> None:
        """From here on it cuts as `sentences` does, until training teaches it otherwise."""
        self.out.weight[0], self.out.bias[0], self.rule[0] = 0, -RULE_WEIGHT / 2, RULE_WEIGHT

    def forward(self, vectors: Tensor, marks: Tensor) -> Tensor:
        """[texts, rows, OUTPUTS] of logits. The first is that a segment ends."""
        flags = torch.cat([vectors[..., -TOKEN_FLAGS:].float(), marks], dim=2)
        read = self.project(self._drop(vectors[..., :-TOKEN_FLAGS].float()))
        if self.training:
            read = torch.where(torch.rand_like(read[..., :1]) < BLANKED, self.project.bias, read)
        states = self._drop(gelu(read + self.flags(flags)))
        states = torch.cat([states, self._drop(self.context(states)[0])], dim=2)
        with_next = torch.cat([states, pad(states[:, 1:], (0, 0, 0, 1))], dim=2)
        return self.out(gelu(self.mix(with_next))) + self.rule * marks[..., -1:]  # type: ignore[no-any-return]

    def _drop(self, states: Tensor) -> Tensor:
        """The same features all along a text."""
        return states * self.dropout(states.new_ones(len(states), states.shape[2], 1)).mT  # type: ignore[no-any-return]


def ends_of(encoding: Encoding, segments: Sequence[Segment]) -> Tensor:
    """[rows]: 1 where one of the segments ends."""
    posts = torch.zeros(len(encoding.vectors) + 1)
    posts[encoding.posts(segments)] = 1
    return posts[1:]


def marks_of(encoding: Encoding) -> Tensor:
    """[rows, MARKS]"""
    breaks = torch.zeros(len(encoding.vectors) + 1)
    breaks[list(encoding.characters.starts)] = 1
    stops = ends_of(encoding, sentences(encoding.paragraphs))
    return torch.stack([breaks[:-1], breaks[1:], stops], dim=1)


def chances_of(segmenters: Sequence[Segmenter], encoding: Encoding) -> Tensor:
    """[rows]: that a segment ends there, by the members' mean."""
    marks, parts = marks_of(encoding), []
    for start in range(0, len(marks), AT_ONCE):
        rows = slice(max(start - MARGIN, 0), start + AT_ONCE + MARGIN)
        logits = [one(encoding.vectors[None, rows], marks[None, rows]) for one in segmenters]
        parts.append(torch.cat(logits).mean(dim=0)[start - rows.start :, 0][:AT_ONCE])
    return torch.cat(parts).sigmoid().maximum(marks[:, 1])


def segment(encoding: Encoding, chances: Tensor, threshold: float) -> list[Segment]:
    """Spaces stay with the segment before them. Past MAX_UNITS, the least sure cuts go."""
    characters, paragraphs = encoding.characters, encoding.paragraphs
    inner = chances.clone()
    inner[[start - 1 for start in characters.starts]] = 0
    best = inner.topk(min(MAX_UNITS - len(paragraphs), len(inner)))
    opens = set((best.indices[best.values > threshold] + 1).tolist())
    rows = map(range, characters.starts, characters.starts[1:])
    return cut(
        paragraphs, ([characters.offsets[r] for r in paragraph if r in opens] for paragraph in rows)
    )
