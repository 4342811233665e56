"""How many epochs a `fast` recipe trains for."""

import math


class Unasked(int):
    """A number of epochs that nobody asked for: a recipe's default, or what a model's own run took.

    A trained model's settings are both its record and the start of the next run's. So they say
    what ran, without binding that run to it.
    """


def count_epochs(epochs: int, *, usual: int, batches: int, min_steps: int) -> int:
    """As many as were asked for. Otherwise the usual number, or more for a few examples."""
    return (
        max(int(usual), math.ceil(min_steps / batches)) if isinstance(epochs, Unasked) else epochs
    )
