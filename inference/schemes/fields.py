"""Reads the fields of a scheme's JSON, and says which one is wrong."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from inference.errors import Message, SchemeError

T = TypeVar("T")

MAX_NAME = 100
MAX_TEXT = 2_000
MAX_LABELS = 256  # a stored scoring keeps a label's place in one byte


class Fields:
    """One JSON object. A field that is missing or null gets its default."""

    def __init__(self, data: Any) -> None:
        if not isinstance(data, dict):
            raise SchemeError("It must be a JSON object.", "必须是 JSON 对象。")
        self._data = {key: value for key, value in data.items() if value is not None}

    def get(self, key: str, default: Any = None) -> Any:
        return self._data.get(key, default)

    def name(self, key: str) -> str:
        value = self.get(key)
        if not (isinstance(value, str) and value.strip() and len(value) <= MAX_NAME):
            raise SchemeError(
                f"“{key}” must be text of 1 to {MAX_NAME} characters.",
                f"“{key}”必须是 1 至 {MAX_NAME} 个字符的文本。",
            )
        return value

    def optional_name(self, key: str) -> str | None:
        return None if self.get(key) is None else self.name(key)

    def flag(self, key: str) -> bool:
        value = self.get(key, False)
        if not isinstance(value, bool):
            raise SchemeError(f"“{key}” must be true or false.", f"“{key}”必须是 true 或 false。")
        return value

    def wording(self, key: str, default: str = "") -> Message:
        value = self.get(key, {})
        if isinstance(value, dict):
            en, zh = value.get("en") or default, value.get("zh") or default
            if all(isinstance(text, str) and len(text) <= MAX_TEXT for text in (en, zh)):
                return Message(en=en, zh=zh)
        raise SchemeError(
            f"“{key}” must hold “en” and “zh”, each text of at most {MAX_TEXT} characters.",
            f"“{key}”须包含“en”和“zh”，均为不超过 {MAX_TEXT} 个字符的文本。",
        )

    def colour(self, default: str) -> str:
        value = self.get("colour", default)
        if not (isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value)):
            raise SchemeError(
                "“colour” must be written like #1c5fb0.", "“colour”须写成 #1c5fb0 的形式。"
            )
        return value

    def each(self, key: str, read: Callable[[Any], T]) -> tuple[T, ...]:
        listed = self.get(key, [])
        if not isinstance(listed, list) or len(listed) > MAX_LABELS:
            raise SchemeError(
                f"“{key}” must be a list of at most {MAX_LABELS} entries.",
                f"“{key}”必须是列表，且最多包含 {MAX_LABELS} 项。",
            )
        found = []
        for number, entry in enumerate(listed, 1):
            try:
                found.append(read(entry))
            except SchemeError as error:
                raise error.at(f"Entry {number} of “{key}”", f"“{key}”的第 {number} 项") from None
        return tuple(found)
