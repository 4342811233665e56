"""What a reader took out of a text. It travels with the document, so that nothing goes unseen."""

from dataclasses import dataclass

from inference.errors import UNPRINTABLE, Message


@dataclass(frozen=True)
class LeftOut:
    text: str
    reason: Message  # a short name for what it is, such as “Page number”

    def to_dict(self) -> dict[str, object]:
        """As JSON that any database can store."""
        return {"text": UNPRINTABLE.sub(" ", self.text), "reason": self.reason}
