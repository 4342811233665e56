"""Deals items into train, dev and test."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from inference.errors import WenmaiError

PARTS = ("train", "dev", "test")


class Piece(NamedTuple):
    group: str  # pieces that share it stay together
    size: int


@dataclass(frozen=True)
class Split:
    percents: Sequence[int]  # one for each of PARTS
    seed: int

    def __post_init__(self) -> None:
        if len(self.percents) != len(PARTS) or min(self.percents) < 0 or sum(self.percents) != 100:
            raise WenmaiError(
                "The shares of train, dev and test must add up to 100.",
                "训练集、开发集和测试集的比例之和须为 100。",
            )

    def deal(self, pieces: Iterable[Piece]) -> dict[str, str]:
        """Each group's part. It depends on the groups and the seed, not on their order.

        The groups are lined up by size, and each part takes one from each of equal stretches of
        that line, so that every part has its share of every size.
        """
        sizes: dict[str, int] = defaultdict(int)
        for group, size in pieces:
            sizes[group] += size
        line = sorted(sizes, key=lambda group: (sizes[group], self._hash(group)))
        ends = [0, *(round(len(line) * percent / 100) for percent in accumulate(self.percents))]
        chance = random.Random(self.seed)
        turns = sorted(
            ((stretch + chance.random()) / (end - start), part)
            for part, (start, end) in zip(PARTS, pairwise(ends), strict=True)
            for stretch in range(end - start)
        )
        return {group: part for group, (_, part) in zip(line, turns, strict=True)}

    def _hash(self, group: str) -> bytes:
        return hashlib.sha256(f"{self.seed} {group}".encode()).digest()
