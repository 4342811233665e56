"""The boundary-regression network. A span is a row of [start, end) in a batch's positions."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from inference.predicate.batch import Batch
from inference.predicate.config import Config
from inference.schemes import Scheme

BEST_BOUNDARIES = 2  # of each kind per fragment, however unlikely
LIKELY = 0.05  # any other boundary counts from this probability
NO_CANDIDATE = -20.0
SUPPORT_PACE = 3.0  # how much faster than the other weights `Network.support` is learned


@dataclass(frozen=True)
class Output:
    boundaries: Tensor  # [positions, 2]: logits that a head starts, and ends, with this character
    generated: Tensor  # [generated, 2]
    offsets: Tensor  # [generated, 2]: how far regression would move each edge
    moved: Tensor  # [generated, 2]
    candidates: Tensor  # [candidates, 2], distinct and in order
    scores: Tensor  # [candidates]: logits that the span is a head
    patterns: Tensor  # [candidates, patterns]
    headed: Tensor  # [fragments]: logits that the fragment has a head
    states: Tensor | None = None  # [positions, size]
    events: Tensor | None = None  # [candidates, 1 + event types]; the first is for none


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.GELU(), nn.Linear(hidden, outputs))


def event_layer(inputs: int, events: int) -> nn.Linear | None:
    """Until it has learned any, it gives a head no event type."""
    if not events:
        return None
    layer = nn.Linear(inputs, 1 + events)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


class Network(nn.Module):
    temperatures: Tensor  # see `calibration`

    def __init__(self, config: Config, width: int, scheme: Scheme) -> None:
        super().__init__()
        self.scheme = scheme
        self.patterns: Sequence[str] = scheme.names  # of `classify`'s outputs
        hidden, size = config.hidden, 2 * config.hidden
        self.max_head = config.max_head
        self.detects_boundaries, self.regresses = config.detects_boundaries, config.regresses
        self.dropout = nn.Dropout(config.dropout)
        self.project = nn.Linear(width, size)
        self.rightward = nn.LSTM(size, hidden, batch_first=True)
        self.leftward = nn.LSTM(size, hidden, batch_first=True)
        self.start = mlp(size, hidden, 1)
        self.end = mlp(size, hidden, 1)
        self.regress = nn.Linear(3 * size, 2)
        self.support = nn.Parameter(torch.zeros(2))  # the weights of `_support`
        self.length = nn.Embedding(config.max_head + 1, 16)
        self.classify = mlp(3 * size + 16, hidden, 1 + len(scheme.labels))
        self.judge = mlp(3 * size + 1, hidden, 1)
        self.events: Sequence[str | None] = scheme.event_names  # of `typify`'s outputs
        self.typify = event_layer(3 * size + 16, len(scheme.events))
        self.register_buffer("temperatures", torch.ones(3))

    def forward(self, batch: Batch, heads: Tensor | None = None) -> Output:
        """In training, the right `heads` are added to the candidates."""
        states = self.read(batch)
        boundaries = torch.cat([self.start(states), self.end(states)], dim=1)

        generated = self.generate(batch, boundaries.detach())
        offsets = torch.zeros(generated.shape)
        if self.regresses:
            offsets = self.find_offsets(states, generated)
        moved = generated + offsets.detach().round().long()
        moved = torch.where(self.allows(batch, moved, generated[:, 0])[:, None], moved, generated)

        # A span that regression left behind stays a candidate: it is often the runner-up.
        candidates = _distinct(generated, moved, *([] if heads is None else [heads]))
        starts, ends = candidates.T
        length = self.length((ends - starts).clamp(max=self.max_head))
        inside = [self.pool(states, candidates), states[starts], states[ends - 1], length]
        classes = self.classify(spans := torch.cat(inside, dim=1))
        events = self.typify(spans) if self.typify else None
        scores, patterns = classes[:, 0], classes[:, 1:]
        if self.regresses:
            scores = scores + SUPPORT_PACE * _support(candidates, generated, moved) @ self.support

        count = len(batch.fragments)
        best = _maxima(scores.detach()[:, None], batch.fragment_at[starts], count, NO_CANDIDATE)
        first, last = states[batch.fragments[:, 0]], states[batch.fragments[:, 1] - 1]
        pooled = _maxima(states, batch.fragment_at, count, 0)
        headed = self.judge(torch.cat([pooled, first, last, best], dim=1))[:, 0]
        return Output(
            boundaries,
            generated,
            offsets,
            moved,
            candidates,
            scores,
            patterns,
            headed,
            states,
            events,
        )

    def find_offsets(self, states: Tensor, spans: Tensor) -> Tensor:
        """[spans, 2]: how far each edge is from the head's."""
        before, after = states[spans[:, 0] - 1], states[spans[:, 1]]
        offsets: Tensor = self.regress(torch.cat([self.pool(states, spans), before, after], dim=1))
        return offsets

    def allow_heads_of(self, length: int) -> None:
        """Raise `max_head`. Each new length starts out like the longest so far."""
        rows = torch.arange(length + 1).clamp(max=self.max_head)
        self.length = nn.Embedding.from_pretrained(self.length.weight[rows].detach(), freeze=False)  # type: ignore[no-untyped-call]
        self.max_head = length

    def read(self, batch: Batch) -> Tensor:
        """The BiLSTM's [positions, size]. Two LSTMs on padded rows are faster than one packed."""
        inputs = self.dropout(self.project(self.dropout(batch.vectors)))
        steps, lengths = torch.arange(inputs.shape[1]), batch.lengths[:, None]
        mirror = torch.arange(len(inputs))[:, None], (lengths - 1 - steps) % len(steps)
        both = [self.rightward(inputs)[0], self.leftward(inputs[mirror])[0][mirror]]
        states = self.dropout(torch.cat(both, dim=2)) * (steps < lengths)[:, :, None]
        return nn.functional.pad(states, (0, 0, 1, 1)).flatten(0, 1)

    def generate(self, batch: Batch, boundaries: Tensor) -> Tensor:
        """Pair each likely start with the ends after it, and each likely end with the starts."""
        left = boundaries.sigmoid().masked_fill(~batch.is_letter[:, None], -1)
        chosen = left > LIKELY if self.detects_boundaries else left >= 0
        for _ in range(BEST_BOUNDARIES):
            best = _maxima(left, batch.fragment_at, len(batch.fragments) + 1, 0)
            is_best = left == best[batch.fragment_at]
            chosen |= is_best & batch.is_letter[:, None]
            left = left.masked_fill(is_best, -1)
        # [boundaries, 1] each
        starts, ends = chosen[:, 0].nonzero(), chosen[:, 1].nonzero() + 1
        lengths = torch.arange(1, self.max_head + 1)
        # [boundaries, max_head] each
        firsts = torch.cat([starts.expand(-1, self.max_head), ends - lengths])
        spans = torch.stack([firsts, firsts + lengths], dim=2).flatten(0, 1)
        return _distinct(spans[self.allows(batch, spans, spans[:, 0].clamp(min=0))])

    def allows(self, batch: Batch, spans: Tensor, homes: Tensor) -> Tensor:
        """Whether each span could be a head of the fragment that holds its `homes` position."""
        lengths = spans[:, 1] - spans[:, 0]
        # [spans, 2]: the first and last character, or a blank
        edges = (spans - torch.tensor([0, 1])).clamp(0, len(batch.is_letter) - 1)
        at_home = batch.fragment_at[edges] == batch.fragment_at[homes][:, None]
        fits = (lengths > 0) & (lengths <= self.max_head)
        return fits & (at_home & batch.is_letter[edges]).all(dim=1)

    def pool(self, states: Tensor, spans: Tensor) -> Tensor:
        # [spans, max_head], with the last character repeated
        members = torch.minimum(spans[:, :1] + torch.arange(self.max_head), spans[:, 1:] - 1)
        return nn.functional.embedding_bag(members, states, mode="max")


def _maxima(values: Tensor, groups: Tensor, count: int, empty: float) -> Tensor:
    """Per column, the maximum of each of the first `count` groups of rows."""
    maxima = values.new_full([count + 1, values.shape[1]], empty)
    index = groups[:, None].expand_as(values)
    return maxima.scatter_reduce(0, index, values, "amax", include_self=False)[:count]


def _support(candidates: Tensor, generated: Tensor, moved: Tensor) -> Tensor:
    """[candidates, 2]: how many spans regression moved onto each, and whether it moved it away."""
    has_moved = (generated != moved).any(dim=1)
    arrived, left = (
        torch.searchsorted(_keys(candidates), _keys(spans[has_moved]))
        .bincount(minlength=len(candidates))
        .float()
        for spans in (moved, generated)
    )
    return torch.stack([arrived.log1p(), -left], dim=1)


def _keys(spans: Tensor) -> Tensor:
    return spans[:, 0] << 32 | spans[:, 1]


def _distinct(*spans: Tensor) -> Tensor:
    keys = torch.unique(_keys(torch.cat(spans)))
    return torch.stack([keys >> 32, keys & 0xFFFFFFFF], dim=1)
