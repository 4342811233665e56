"""Reads the fields of a scheme's JSON, and says which one is wrong."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from inference.errors import Message, SchemeError
from inference.messages import tr

T = TypeVar("T")

MAX_NAME = 100
MAX_TEXT = 2_000
MAX_LABELS = 256  # a stored scoring keeps a label's place in one byte


class Fields:
    """One JSON object. A field that is missing or null gets its default."""

    def __init__(self, data: Any) -> None:
        if not isinstance(data, dict):
            raise SchemeError(tr("It must be a JSON object."))
        self._data = {key: value for key, value in data.items() if value is not None}

    def get(self, key: str, default: Any = None) -> Any:
        return self._data.get(key, default)

    def name(self, key: str) -> str:
        value = self.get(key)
        if not (isinstance(value, str) and value.strip() and len(value) <= MAX_NAME):
            raise SchemeError(
                tr("“{key}” must be text of 1 to {limit} characters.", key=key, limit=MAX_NAME)
            )
        return value

    def optional_name(self, key: str) -> str | None:
        return None if self.get(key) is None else self.name(key)

    def names(self, key: str) -> dict[str, str]:
        value = self.get(key, {})
        if not (isinstance(value, dict) and all(isinstance(one, str) for one in value.values())):
            raise SchemeError(
                tr("“{key}” must be an object that gives a name for a name.", key=key)
            )
        return dict(value)

    def flag(self, key: str) -> bool:
        value = self.get(key, False)
        if not isinstance(value, bool):
            raise SchemeError(tr("“{key}” must be true or false.", key=key))
        return value

    def wording(self, key: str, default: str = "") -> Message:
        value = self.get(key, {})
        if isinstance(value, dict):
            en, zh = value.get("en") or default, value.get("zh") or default
            if all(isinstance(text, str) and len(text) <= MAX_TEXT for text in (en, zh)):
                return Message(en=en, zh=zh)
        raise SchemeError(
            tr(
                "“{key}” must hold “en” and “zh”, each text of at most {limit} characters.",
                key=key,
                limit=MAX_TEXT,
            )
        )

    def colour(self, default: str) -> str:
        value = self.get("colour", default)
        if not (isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value)):
            raise SchemeError(tr("“colour” must be written like #1c5fb0."))
        return value

    def each(self, key: str, read: Callable[[Any], T]) -> tuple[T, ...]:
        listed = self.get(key, [])
        if not isinstance(listed, list) or len(listed) > MAX_LABELS:
            raise SchemeError(
                tr("“{key}” must be a list of at most {limit} entries.", key=key, limit=MAX_LABELS)
            )
        found = []
        for number, entry in enumerate(listed, 1):
            try:
                found.append(read(entry))
            except SchemeError as error:
                raise error.at(tr("Entry {number} of “{key}”", number=number, key=key)) from None
        return tuple(found)
