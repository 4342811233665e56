"""What a reader took out of a text. It travels with the document, so that nothing goes unseen."""

from dataclasses import dataclass
from typing import NamedTuple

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
PAGE_NUMBER = Message(en="Page number", zh="页码")
RUNNING_HEAD = Message(en="Page header or footer", zh="页眉或页脚")
HIDDEN = Message(en="Hidden text", zh="隐藏文字")
DELETED = Message(en="Deleted text", zh="已删除的文字")
PRONUNCIATION = Message(en="Pinyin guide", zh="注音")
PICTURE = Message(en="Picture or caption", zh="图片或图注")
