"""Reads a `fast` parser of format 1, which had no cues, no probe and no third view."""

import torch
from torch.nn.functional import pad

from inference.discourse.fast.cues import CUE_SIZE
from inference.folder import Saved
from inference.schemes import MCDTB


def upgrade(saved: Saved) -> Saved:
    """With zeros for the weights that it lacks, it parses as it always did."""
    weights = dict(saved.weights)
    for name, filler in (("featuriser.mean", 0), ("featuriser.deviation", 1)):
        weights[name] = pad(weights[name], (0, 0, 0, 1), value=filler)
    for name, weight in saved.weights.items():
        if ".context.weight_ih" in name:
            weights[name] = pad(weight, (0, CUE_SIZE))
    for member in range(saved.settings["members"]):
        shape = weights["featuriser.mean"].numel(), 3 * len(MCDTB.labels)
        weights[f"ensemble.{member}.probe"] = torch.zeros(shape)
    settings = saved.settings | {"depth": 1, "opening_depth": 2 / 3, "consensus": 0}
    return saved._replace(settings=settings, weights=weights)
