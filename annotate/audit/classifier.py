"""Each case's labels by a model that has not seen its document: a linear one, on its traits."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy, embedding_bag

from inference.progress import Progress

FOLDS = 5
STEPS = 60
RATE = 0.15
PENALTY = 0.6  # on the squared weights, against the loss summed over the cases


def held_out_chances(
    codes: NDArray[np.uint32],
    labels: NDArray[np.intp],
    folds: NDArray[np.intp],
    classes: int,
    progress: Progress,
) -> NDArray[np.float64]:
    """[cases, classes]. With nothing to learn from, all labels are equally likely."""
    columns = np.arange(codes.shape[1], dtype=np.uint64) << np.uint64(32)
    _, numbers, counts = np.unique(codes + columns, return_inverse=True, return_counts=True)
    # A trait that only one case has predicts nothing, so all such traits share a feature.
    kept = np.where(counts > 1, np.cumsum(counts > 1), 0)
    features = torch.from_numpy(kept[numbers].reshape(codes.shape))
    chances = np.full((len(labels), classes), 1 / classes)
    for fold in range(FOLDS):
        taught, tested = torch.from_numpy(folds != fold), torch.from_numpy(folds == fold)
        if not (taught.any() and tested.any()):
            continue
        inputs, right = features[taught], torch.from_numpy(labels)[taught]
        weights = torch.zeros(int(kept.max()) + 1, classes, requires_grad=True)
        optimiser = torch.optim.Adam([weights], RATE)
        for step in range(STEPS):
            progress("train", fold * STEPS + step, FOLDS * STEPS)
            optimiser.zero_grad()
            loss = cross_entropy(embedding_bag(inputs, weights, mode="sum"), right, reduction="sum")
            (loss + PENALTY * weights.square().sum()).backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        logits = embedding_bag(features[tested], weights.detach(), mode="sum")
        chances[folds == fold] = logits.softmax(dim=1).numpy()
    return chances
