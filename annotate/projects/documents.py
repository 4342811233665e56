"""An item on its way in or out, apart from the database."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from inference.errors import Message

Json = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Document:
    source: str
    stem: str
    title: str  # as lists show it
    size: int
    content: Json
    original: str
    labels: Json | None
    metadata: Json = field(default_factory=dict)
    identity: object = None  # what a duplicate has in common with it, if that is not its content
    note: Message | None = None  # something to know about how it was read


# Each file's name, and its contents in pieces, which must be read before the next file.
Files = Iterator[tuple[str, Iterable[bytes]]]
Writer = Callable[[Iterable[Document]], Files]
