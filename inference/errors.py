"""Errors that a person can act on, worded in both of the product's languages."""

import re
from typing import TypedDict

# A reason may quote bad input, and these can be neither stored nor safely printed.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")


class Message(TypedDict):
    en: str
    zh: str


class WenmaiError(ValueError):
    """Something that was asked for cannot be done. `str()` gives the English reason.

    The reason is a Message, or its English and its Chinese text.
    """

    def __init__(self, en: Message | str, zh: str | None = None) -> None:
        texts = _texts(en, zh)
        en, zh = (UNPRINTABLE.sub(lambda c: f"U+{ord(c[0]):04X}", text) for text in texts)
        super().__init__(en, zh)
        self.message = Message(en=en, zh=zh)

    def __str__(self) -> str:
        return self.message["en"]

    def at(self, en: Message | str, zh: str | None = None) -> "WenmaiError":
        """The same error, with the place where it arose in front."""
        en, zh = _texts(en, zh)
        return type(self)(f"{en}: {self.message['en']}", f"{zh}：{self.message['zh']}")


def _texts(en: Message | str, zh: str | None) -> tuple[str, str]:
    """One text alone, such as a file's name, stands for both languages."""
    return (en, en if zh is None else zh) if isinstance(en, str) else (en["en"], en["zh"])


class TreeError(WenmaiError):
    """The nodes or spans do not make a valid tree."""


class ModelError(WenmaiError):
    """A model, its encoder or its device cannot be used, whatever the input."""


class SchemeError(WenmaiError):
    """A label scheme is not valid, or is not the one that is needed."""
