"""Cuts a stream into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator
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
