"""A judgment's sentences and their labels, as readers return them and writers take them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from annotate.formats.judgments.selection import Selection
from annotate.formats.left_out import LeftOut
from inference.errors import Message
from inference.predicate.units import Unit

# Every save stores all of an item's labels, so a longer judgment becomes several items.
SENTENCES_PER_PART = 100


@dataclass(frozen=True)
class Sentence:
    text: str
    start: int | None = None  # its place in the whole judgment, if that is known
    units: Sequence[Unit] | None = None  # None until it is labelled; empty if it has no head


@dataclass(frozen=True, kw_only=True)
class Judgment:
    source: str  # the file that it came from, and the line if the file held several
    stem: str  # its file name in an export
    document: str  # its name in an export
    title: str
    sentences: Sequence[Sentence]
    part: int = 1
    text: str = ""  # this part's stretch of the whole judgment, if the file held that
    offset: int = 0  # where `text` starts in the whole
    metadata: dict[str, Any] = field(default_factory=dict)
    fields: dict[str, Any] = field(default_factory=dict, compare=False)  # see `Record.other_fields`
    lacks_facts: bool = False  # no facts section was found, and the whole text was taken
    split: str = ""  # “train”, “dev” or “test”, if its file says so
    # The first part holds these for the whole judgment.
    selection: Selection | None = None  # None if the file held loose sentences
    original: str = field(default="", compare=False)  # its record's text, before it was tidied
    left_out: Sequence[LeftOut] = ()
    warnings: Sequence[Message] = ()

    def to_fields(self) -> Iterator[dict[str, Any]]:
        """One record per sentence. The first carries the metadata."""
        for number, sentence in enumerate(self.sentences):
            assert sentence.units is not None
            fields: dict[str, Any] = {
                "document": self.document,
                "text": sentence.text,
                "units": [unit.to_dict() for unit in sentence.units],
            }
            if sentence.start is not None:
                fields["start"] = sentence.start
            if self.metadata and number == 0:
                fields["metadata"] = self.metadata
            yield fields
