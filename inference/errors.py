"""Errors that a person can act on, worded in both of the product's languages."""

import re
from typing import TypedDict

# A reason may quote bad input, and these can be neither stored nor safely printed.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")


class Message(TypedDict):
    en: str
    zh: str


class WenmaiError(ValueError):
    """Something that was asked for cannot be done. `str()` gives the English reason."""

    def __init__(self, reason: Message) -> None:
        self.message = Message(en=_printable(reason["en"]), zh=_printable(reason["zh"]))
        super().__init__(self.message)

    def __str__(self) -> str:
        return self.message["en"]

    def at(self, place: Message | str) -> "WenmaiError":
        """The same error, with the place where it arose in front. A file's name is a `str`."""
        en, zh = (place, place) if isinstance(place, str) else (place["en"], place["zh"])
        return type(self)(Message(en=f"{en}: {self}", zh=f"{zh}：{self.message['zh']}"))


def _printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda found: f"U+{ord(found[0]):04X}", text)


class TreeError(WenmaiError):
    """The nodes or spans do not make a valid tree."""


class ModelError(WenmaiError):
    """A model, its encoder or its device cannot be used, whatever the input."""


class SchemeError(WenmaiError):
    """A label scheme is not valid, or is not the one that is needed."""
