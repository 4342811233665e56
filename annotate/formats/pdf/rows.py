"""Characters that stand side by side on a page, perhaps across several columns."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from pdfminer.layout import LTChar


@dataclass(frozen=True, eq=False)
class Row:
    characters: list[LTChar]  # from left to right

    @cached_property
    def inked(self) -> list[LTChar]:
        return [character for character in self.characters if character.get_text().strip()]

    @cached_property
    def text(self) -> str:
        return "".join(character.get_text() for character in self.inked)

    @cached_property
    def size(self) -> float:
        return median(character.size for character in self.inked) or 1

    @cached_property
    def y(self) -> float:
        return float(median(character.matrix[5] for character in self.inked))

    @property
    def left(self) -> float:
        return self.inked[0].x0

    @property
    def right(self) -> float:
        return self.inked[-1].x1

    @cached_property
    def gaps(self) -> list[tuple[float, float]]:
        """Where each begins and ends, if it is at least as wide as a space."""
        return [(a.x1, b.x0) for a, b in pairwise(self.inked) if b.x0 - a.x1 > 0.4 * a.size]

    def split(self, x: float) -> tuple["Row", "Row"]:
        return (
            Row([character for character in self.characters if character.x0 < x]),
            Row([character for character in self.characters if character.x0 >= x]),
        )
