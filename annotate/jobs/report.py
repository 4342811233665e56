"""A job's counts and notes."""

from collections import Counter
from typing import Any

from inference.errors import Message

MAX_NOTES = 1000


class Report:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.notes: list[dict[str, Any]] = []
        self._noted: Counter[str] = Counter()

    def add(self, source: str, status: str, message: Message | None = None) -> None:
        self.counts[status] += 1
        self.note(source, status, message)

    def note(self, source: str, status: str, message: Message | None) -> None:
        # Capped per status, so that a flood of duplicates cannot hide a refusal.
        if message and self._noted[status] < MAX_NOTES:
            self._noted[status] += 1
            self.notes.append({"source": source, "status": status, "message": message})

    def to_dict(self) -> dict[str, Any]:
        return {"counts": dict(self.counts), "notes": self.notes}
