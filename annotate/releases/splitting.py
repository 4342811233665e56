"""Deals items into train, dev and test."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from annotate.messages import tr
from inference.errors import WenmaiError

PARTS = ("train", "dev", "test")


class Piece(NamedTuple):
    group: str  # pieces that share it stay together
    size: int
    stratum: str = ""  # its value of the metadata that the split is balanced by


@dataclass(frozen=True)
class Split:
    percents: Sequence[int]  # one for each of PARTS
    seed: int
    balance_by: str = ""  # a key of the items' metadata

    def __post_init__(self) -> None:
        if len(self.percents) != len(PARTS) or min(self.percents) < 0 or sum(self.percents) != 100:
            raise WenmaiError(tr("The shares of train, dev and test must add up to 100."))

    def deal(self, pieces: Iterable[Piece]) -> dict[str, str]:
        """Each group's part. It depends on the groups and the seed, not on their order."""
        groups: dict[str, list[Piece]] = defaultdict(list)
        for piece in pieces:
            groups[piece.group].append(piece)
        places = {
            group: (
                min(p.stratum for p in members),
                sum(p.size for p in members),
                self._hash(group),
            )
            for group, members in groups.items()
        }
        return self._draw(sorted(places, key=places.__getitem__))

    def _draw(self, line: Sequence[str]) -> dict[str, str]:
        """Each part takes one group from each of equal stretches of the line.

        The line runs by stratum and then by size, so every part has its share of both.
        """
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
