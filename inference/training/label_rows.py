"""Moves the weights that a network has for each label into the order of another scheme."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

Sources = Sequence[int | None]  # per label, its old place; None for one that is new


def pick(rows: Tensor, sources: Sources, *, blank: Tensor | float = 0.0) -> nn.Parameter:
    new = torch.zeros_like(rows[0]) + blank
    return nn.Parameter(torch.stack([new if at is None else rows[at] for at in sources]).detach())


def pick_outputs(layer: nn.Module, sources: Sources) -> None:
    """A new output begins with no weights, and as unlikely as the rarest old one."""
    assert isinstance(layer, nn.Linear)
    layer.weight = pick(layer.weight, sources)
    layer.bias = pick(layer.bias, sources, blank=layer.bias.min())
    layer.out_features = len(sources)


def has_blank_outputs(layer: nn.Module) -> bool:
    """Whether `pick_outputs` has added one that has not been trained since."""
    assert isinstance(layer, nn.Linear)
    return bool((layer.weight == 0).all(dim=1).any())
