"""Temperature scaling: makes a confidence of 0.8 come out right 80% of the time."""

from collections.abc import Iterator, Sequence

import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from inference.predicate.decoding import Temperatures
from inference.predicate.scoring import Fragment, Scores
from inference.predicate.units import Example

MIN_CHOICES = 30
GRID = torch.logspace(-1, 1, 101)

Choice = tuple[list[float], int]  # logits, and which of them is right


def calibrate(
    examples: Sequence[Example], scores: Sequence[Scores], fallback: Temperatures
) -> Temperatures:
    """Fit to sentences that the network was not trained on, where there are enough of them."""
    spans: list[Choice] = []
    fragments: list[Choice] = []
    units: list[Choice] = []
    for example, scored in zip(examples, scores, strict=True):
        headed = [_holds_head(fragment, example) for fragment in scored.fragments]
        for fragment, is_headed in zip(scored.fragments, headed, strict=True):
            fragments.append(([0, fragment.score], is_headed))
            spans.extend(_span_choices(fragment, example))
        if len(headed) > 1 and sum(headed) == 1:
            units.append(([fragment.score for fragment in scored.fragments], headed.index(True)))
    return Temperatures(*map(_best_temperature, (spans, fragments, units), fallback))


def _holds_head(fragment: Fragment, example: Example) -> bool:
    return any(fragment.span[0] <= start < fragment.span[1] for start, _ in example.heads)


def _span_choices(fragment: Fragment, example: Example) -> Iterator[Choice]:
    heads = set(example.heads)
    for at, candidate in enumerate(fragment.candidates):
        if candidate.span in heads:
            yield [rival.score for rival in fragment.candidates], at


def _best_temperature(choices: list[Choice], fallback: float) -> float:
    if len(choices) < MIN_CHOICES:
        return fallback
    rows = [torch.tensor(logits) for logits, _ in choices]
    logits = pad_sequence(rows, batch_first=True, padding_value=-torch.inf)
    right = torch.tensor([int(at) for _, at in choices])
    if (logits.argmax(dim=1) == right).all():
        return fallback  # without a mistake to learn from, the best fit is certainty
    losses = torch.stack([cross_entropy(logits / temperature, right) for temperature in GRID])
    return float(GRID[losses.argmin()])
