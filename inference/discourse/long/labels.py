"""Makes nodes of the arrays in which a scoring gives their labels."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.discourse.tree import Node, Span
from inference.schemes import Scheme


def ranked_nodes(
    families: Sequence[tuple[Span, ...]],
    confidences: Sequence[float],
    relations: NDArray[np.integer],  # [nodes, ranked]: places in the scheme, likeliest first
    chances: NDArray[np.floating],  # [nodes, ranked]
    centers: NDArray[np.integer],  # [nodes]
    scheme: Scheme,
) -> list[Node]:
    names = np.array(scheme.names, object)[relations].tolist()
    figures = chances.astype(float).round(3).tolist()
    return [
        Node(children, own[0], center, confidence, tuple(zip(own, shares, strict=True)))
        for children, own, center, confidence, shares in zip(
            families, names, centers.tolist(), confidences, figures, strict=True
        )
    ]
