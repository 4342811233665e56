"""The outcomes and omissions that an import reports. It needs no database."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from annotate.formats.left_out import LeftOut
from annotate.messages import tr
from inference.errors import Message


class Outcome(NamedTuple):
    """What became of one document. An “overlap” is an extra outcome, reported at the end."""

    source: str
    status: Literal["imported", "duplicate", "refused", "overlap"]
    note: Message | None = None
    likeness: Message | None = None  # which other text it is nearly the same as
    warnings: Sequence[Message] = ()
    left_out: Sequence[LeftOut] = ()
    lost_text: bool = False  # beyond the passages that it keeps, and that are not annotated
    has_unused_labels: bool = False


class Losses:
    """Counts what is left out of texts, by its reason."""

    def __init__(self) -> None:
        self._pieces: Counter[tuple[str, str]] = Counter()
        self._characters: Counter[tuple[str, str]] = Counter()

    def add(self, left_out: Sequence[LeftOut]) -> None:
        for piece in left_out:
            reason = piece.reason["en"], piece.reason["zh"]
            self._pieces[reason] += 1
            self._characters[reason] += len(piece.text)

    def lines(self) -> Iterator[Message]:
        for (en, zh), characters in self._characters.most_common():
            reason, pieces = Message(en=en, zh=zh), self._pieces[en, zh]
            yield tr(
                "{reason}: Text was left out (places: {pieces:,}; characters: {characters:,}).",
                reason=reason,
                pieces=pieces,
                characters=characters,
            )


def duplicate_of(name: str, *, is_withdrawn: bool = False) -> Message:
    if is_withdrawn:
        return tr(
            "It is a duplicate of {name}, which is withdrawn. Restore that in the list.", name=name
        )
    return tr("It is a duplicate of {name}, and was not stored again.", name=name)
