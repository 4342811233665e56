"""What a reader took out of a text. It travels with the document, so that nothing goes unseen."""

from dataclasses import dataclass
from typing import NamedTuple

from annotate.messages import tr
from inference.errors import UNPRINTABLE, Message


@dataclass(frozen=True)
class LeftOut:
    text: str
    reason: Message  # a short name for what it is, such as “Page number”

    def to_dict(self) -> dict[str, object]:
        """As JSON that any database can store."""
        return {"text": UNPRINTABLE.sub(" ", self.text), "reason": self.reason}


class Prose(NamedTuple):
    """A document's running text, and what was taken out to get it."""

    paragraphs: list[str]
    left_out: list[LeftOut]


# Reasons that several formats share.
PAGE_NUMBER = tr("Page number")
RUNNING_HEAD = tr("Page header or footer")
HIDDEN = tr("Hidden text")
DELETED = tr("Deleted text")
PRONUNCIATION = tr("Pinyin guide")
PICTURE = tr("Picture or caption")
NOTE = tr("Footnote or endnote")
COMMENT = tr("Comment")
TEXT_BOX = tr("Text box")
