"""What there is to tell about the documents that were read. It needs no database."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from annotate.formats.left_out import LeftOut
from inference.errors import Message


class Outcome(NamedTuple):
    """What became of one document."""

    source: str
    status: Literal["imported", "duplicate", "refused"]
    note: Message | None = None
    likeness: Message | None = None  # which other text it is nearly the same as
    warnings: Sequence[Message] = ()
    left_out: Sequence[LeftOut] = ()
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
            pieces = self._pieces[en, zh]
            yield joined(
                Message(en=en + ":", zh=zh + "："),
                Message(
                    en=f"Text was left out (places: {pieces:,}; characters: {characters:,}).",
                    zh=f"略去 {pieces:,} 处，共 {characters:,} 字。",
                ),
            )


def joined(*messages: Message) -> Message:
    return Message(
        en=" ".join(one["en"] for one in messages), zh="".join(one["zh"] for one in messages)
    )


def duplicate_of(name: str, *, is_withdrawn: bool = False) -> Message:
    if is_withdrawn:
        return Message(
            en=f"It is a duplicate of {name}, which is withdrawn. Restore that in the list.",
            zh=f"与已撤下的 {name} 重复。请在列表中恢复该文本。",
        )
    return Message(
        en=f"It is a duplicate of {name}, and was not stored again.",
        zh=f"与 {name} 重复，未再次导入。",
    )
