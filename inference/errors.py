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

    def __init__(self, en: str, zh: str) -> None:
        en, zh = (UNPRINTABLE.sub(lambda c: f"U+{ord(c[0]):04X}", text) for text in (en, zh))
        super().__init__(en, zh)
        self.message = Message(en=en, zh=zh)

    def __str__(self) -> str:
        return self.message["en"]

    def at(self, en: str, zh: str) -> "WenmaiError":
        """The same error, with the place where it arose in front."""
        return type(self)(f"{en}: {self.message['en']}", f"{zh}：{self.message['zh']}")


class TreeError(WenmaiError):
    """The nodes or spans do not make a valid tree."""


class ModelError(WenmaiError):
    """A model, its encoder or its device cannot be used, whatever the input."""


class SchemeError(WenmaiError):
    """A label scheme is not valid, or is not the one that is needed."""
