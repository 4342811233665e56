"""What one change of a scheme does to the labels that were made before it.

Nothing that is stored is rewritten. A row names the version of the scheme that it was made under,
and whoever reads it takes it through the changes since. So a change can be undone.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from inference.schemes import Scheme


@dataclass(frozen=True, kw_only=True)
class Relabelling:
    scheme: Scheme  # afterwards
    moves: Mapping[str, str]  # each name that goes, and the label that takes its uses
    retired: Collection[str] = ()  # those that were removed, not renamed or merged
    splits_lists: bool = False  # so that there may be more nodes than before
    restores: int | None = None  # the version that it goes back to, if it undoes others

    def name(self, old: str) -> str:
        return self.moves.get(old, old)

    def throughout(self, data: Any, key: str) -> Any:
        """A copy of any JSON, with each name under this key moved."""
        if isinstance(data, list):
            return [self.throughout(one, key) for one in data]
        if not isinstance(data, dict):
            return data
        return {
            field: self.name(one)
            if field == key and isinstance(one, str)
            else self.throughout(one, key)
            for field, one in data.items()
        }


def changes_since(version: int, changes: Sequence[Relabelling]) -> list[Relabelling]:
    """The changes to apply to labels of this version. `changes[0]` made version 1.

    Labels from before an undone change skip both it and its undoing.
    """
    ways: dict[int | None, list[Relabelling]] = {version: []}
    way = ways[version]
    for number, change in enumerate(changes[version:], version + 1):
        way = ways[number] = ways.get(change.restores, [*way, change])
    return way
