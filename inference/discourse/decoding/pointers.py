"""The decoders of the `paper` recipe's two pointer networks, without torch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inference.discourse.decoding.chart import Floats

Singles = NDArray[np.float32]


def barred_gaps(bars: Floats) -> Floats:
    """[2, gaps]: what the `bars` among a sequence's fenceposts add to a split, and to a combine."""
    return np.stack([bars[0, 1:-1] + bars[1:-1, -1], bars.diagonal(2)])


class Pointers(NamedTuple):
    """One article's. The first axis is the module: split, then combine."""

    paragraphs: Singles  # [2, size, hidden]: the key of the gap after each
    inputs: Singles  # [2, size, 3 * hidden]: each one's state through the GRU's input weights
    weights: Singles  # [2, 3 * hidden, hidden]: the GRU's, on its state
    biases: Singles  # [2, 3 * hidden]
    start: Singles  # [2, hidden]: the encoder's last state

    def advance(self, state: Singles, last: int) -> Singles:
        """A GRU's step, on the last paragraph of the current sequence."""
        fed = np.split(self.inputs[:, last - 1], 3, axis=1)
        from_state = np.split(np.einsum("mgh,mh->mg", self.weights, state) + self.biases, 3, axis=1)
        reset, update = ((1 + np.tanh((fed[n] + from_state[n]) / 2)) / 2 for n in (0, 1))
        return (1 - update) * np.tanh(fed[2] + reset * from_state[2]) + update * state  # type: ignore[no-any-return]

    def point(self, state: Singles, posts: Sequence[int], bars: Floats) -> Floats:
        """[2, gaps]: a softmax of dot products, over the gaps where a move breaks no pin.

        `posts` are the units' fenceposts (see `chart`), and `bars` those among them.
        """
        left_of_gaps = self.paragraphs[:, np.array(posts[1:-1]) - 1]
        scores = np.einsum("mgh,mh->mg", left_of_gaps, state) + barred_gaps(bars)
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        return weights / weights.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]
