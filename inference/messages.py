"""Messages in both of the product's languages, from gettext catalogues.

A message is often stored, and read later by people of either language. So it is translated when it
is made, into both, and the reader's language picks one.
"""

import gettext
from collections.abc import Iterable
from functools import cached_property
from io import BytesIO
from pathlib import Path

import polib

from inference.errors import Message

CATALOGUE = "locale/zh_Hans/LC_MESSAGES/messages.po"


class Translator:
    """Of one package, whose folder holds the catalogue."""

    def __init__(self, package: Path) -> None:
        self.catalogue = package / CATALOGUE

    def __call__(self, template: str, /, **values: object) -> Message:
        """`template` is as for `str.format`. A value that is itself a Message is translated too."""
        chinese = self._translations.gettext(template)
        return Message(en=_fill(template, values, "en"), zh=_fill(chinese, values, "zh"))

    @cached_property
    def _translations(self) -> gettext.GNUTranslations:
        """Compiled here, so that an install needs none of gettext's programs."""
        return gettext.GNUTranslations(BytesIO(polib.pofile(self.catalogue).to_binary()))


def _fill(template: str, values: dict[str, object], language: str) -> str:
    translated = {
        name: one[language]
        for name, one in values.items()
        if isinstance(one, dict) and one.keys() == {"en", "zh"}
    }
    return template.format_map(values | translated)


def listed(names: Iterable[str], between: str = ", ") -> Message:
    """`between` is for English. Chinese has its own comma for lists."""
    names = list(names)
    return Message(en=between.join(names), zh="、".join(names))


def joined(*messages: Message) -> Message:
    """One after the other."""
    return Message(
        en=" ".join(one["en"] for one in messages), zh="".join(one["zh"] for one in messages)
    )


tr = Translator(Path(__file__).parent)
