"""How many epochs a `fast` recipe trains for."""

import math


class DefaultEpochs(int):
    """A number of epochs that the user did not set: a recipe's default, or a parent's count.

    A trained model's settings record how many epochs ran, and are also the next run's defaults.
    This type lets that run choose another number.
    """


def count_epochs(epochs: int, *, usual: int, batches: int, min_steps: int) -> int:
    """As many as were asked for. Otherwise the usual number, or more for a few examples."""
    return (
        max(int(usual), math.ceil(min_steps / batches))
        if isinstance(epochs, DefaultEpochs)
        else epochs
    )
