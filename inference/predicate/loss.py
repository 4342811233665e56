"""The paper's three losses, and one each for patterns and for fragments without a head."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from inference.predicate.batch import Batch
from inference.predicate.network import Network
from inference.predicate.units import Example
from inference.schemes import Scheme

UNLABELLED = -100
MIN_OVERLAP = 0.5  # a span learns to move to a head from this intersection over union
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

    near, target = (_overlap(output.generated, heads) >= MIN_OVERLAP).nonzero().T
    distances = (heads[target] - output.generated[near]).float()
    regression = smooth_l1_loss(output.offsets[near], distances, reduction="sum")

    # [candidates, heads]
    matches = (output.candidates[:, None] == heads).all(dim=2)
    errors = _binary(output.scores, matches.any(dim=1).float())
    focal = ((1 - torch.exp(-errors)) ** focus * errors).sum()
    right, which = matches.nonzero().T
    pattern = cross_entropy(output.patterns[right], patterns[which], reduction="sum")

    is_headed = torch.zeros_like(output.headed)
    is_headed[batch.fragment_at[heads[:, 0]]] = 1
    fragment = _binary(output.headed, is_headed).sum()
    total: Tensor = focal + fragment + PATTERN_WEIGHT * pattern
    total = total + network.detects_boundaries * boundary
    return total + network.regresses * REGRESSION_WEIGHT * regression


def _number(pattern: str | None, scheme: Scheme) -> int:
    return scheme.index(pattern) if pattern else UNLABELLED


def _binary(logits: Tensor, targets: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, targets, reduction="none")


def _overlap(spans: Tensor, heads: Tensor) -> Tensor:
    """[spans, heads] of intersection over union; not above 0 for spans apart."""
    inner, outer = torch.maximum(spans[:, None], heads), torch.minimum(spans[:, None], heads)
    return (outer[..., 1] - inner[..., 0]) / (inner[..., 1] - outer[..., 0])
