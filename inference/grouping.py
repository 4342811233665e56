"""Cuts a stream or a list into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

Thing = TypeVar("Thing")


def runs_within(
    limit: int, things: Iterable[Thing], size: Callable[[Thing], int]
) -> Iterator[list[Thing]]:
    """In order. A thing that is over the limit makes a run of its own."""
    run: list[Thing] = []
    total = 0
    for thing in things:
        total += (added := size(thing))
        if run and total > limit:
            yield run
            run, total = [], added
        run.append(thing)
    if run:
        yield run


def group(lengths: Sequence[float], size: int) -> Iterator[list[int]]:
    """Indices in groups of like length, each of about `size` characters when padded."""
    rows: list[int] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        if rows and (len(rows) + 1) * lengths[row] > size:
            yield rows
            rows = []
        rows.append(row)
    if rows:
        yield rows
