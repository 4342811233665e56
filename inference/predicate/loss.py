"""The paper's three losses, and one each for patterns, event types and fragments without a head."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from inference.predicate.batch import Batch
from inference.predicate.network import Network, Output
from inference.predicate.units import Example
from inference.schemes import Scheme

UNLABELLED = -100
MIN_OVERLAP = 0.5  # a span learns to move to a head from this intersection over union
SHIFTED = 6  # copies of each head
MAX_SHIFT = 2  # characters
# Every character has two boundary losses. At full weight, they take most of each clipped step, and
# a short training leaves the classifiers behind.
BOUNDARY_WEIGHT = 0.2
REGRESSION_WEIGHT = 0.1  # many spans lie near each head
PATTERN_WEIGHT = 0.5


def total_loss(
    network: Network, batch: Batch, examples: Sequence[Example], *, focus: float
) -> Tensor:
    """Summed over the batch."""
    rows = [
        (origin + unit.head[0], origin + unit.head[1], _number(unit.pattern, network.scheme))
        for origin, example in zip(batch.origins, examples, strict=True)
        for unit in example.units
        if unit.head
    ]
    table = torch.tensor(rows, dtype=torch.long).view(-1, 3)
    heads, patterns = table[:, :2], table[:, 2]
    output = network(batch, heads)

    is_boundary = torch.zeros_like(output.boundaries)
    is_boundary[heads[:, 0], 0] = is_boundary[heads[:, 1] - 1, 1] = 1
    boundary = _binary(output.boundaries, is_boundary)[batch.is_letter].sum()

    regression = _regression(network, batch, output, heads) if network.regresses else 0

    # [candidates, heads]
    matches = (output.candidates[:, None] == heads).all(dim=2)
    errors = _binary(output.scores, matches.any(dim=1).float())
    focal = ((1 - torch.exp(-errors)) ** focus * errors).sum()
    right, which = matches.nonzero().T
    pattern = cross_entropy(output.patterns[right], patterns[which], reduction="sum")
    if output.events is not None:
        names = (None, *network.scheme.event_names)
        types = [unit.event for example in examples for unit in example.units if unit.head]
        events = torch.tensor([names.index(one) if one in names else 0 for one in types]).long()
        pattern = pattern + cross_entropy(output.events[right], events[which], reduction="sum")

    is_headed = torch.zeros_like(output.headed)
    is_headed[batch.fragment_at[heads[:, 0]]] = 1
    fragment = _binary(output.headed, is_headed).sum()
    total: Tensor = focal + fragment + PATTERN_WEIGHT * pattern
    total = total + network.detects_boundaries * BOUNDARY_WEIGHT * boundary
    return total + REGRESSION_WEIGHT * regression


def _regression(network: Network, batch: Batch, output: Output, heads: Tensor) -> Tensor:
    """On the generated spans near a head, and on the heads with their edges shifted at random.

    On its training sentences the network soon finds every boundary, so nearly every generated span
    has one right edge. The shifted ones are like its mistakes on other sentences.
    """
    assert output.states is not None
    near, target = (_overlap(output.generated, heads) >= MIN_OVERLAP).nonzero().T
    offsets, distances = output.offsets[near], heads[target] - output.generated[near]
    if network.training:
        right = heads.repeat(SHIFTED, 1)
        shifted = right + torch.randint(-MAX_SHIFT, MAX_SHIFT + 1, right.shape)
        touches = (shifted[:, 0] < right[:, 1]) & (right[:, 0] < shifted[:, 1])
        kept = touches & network.allows(batch, shifted, right[:, 0])
        offsets = torch.cat([offsets, network.find_offsets(output.states, shifted[kept])])
        distances = torch.cat([distances, (right - shifted)[kept]])
    return smooth_l1_loss(offsets, distances.float(), reduction="sum", beta=0.5)


def _number(pattern: str | None, scheme: Scheme) -> int:
    return scheme.index(pattern) if pattern else UNLABELLED


def _binary(logits: Tensor, targets: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, targets, reduction="none")


def _overlap(spans: Tensor, heads: Tensor) -> Tensor:
    """[spans, heads] of intersection over union; not above 0 for spans apart."""
    inner, outer = torch.maximum(spans[:, None], heads), torch.minimum(spans[:, None], heads)
    return (outer[..., 1] - inner[..., 0]) / (inner[..., 1] - outer[..., 0])
