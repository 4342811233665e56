"""Keeps what a language model answered until its text is done, so that nothing is paid twice."""

from contextlib import suppress

from django.core.files.storage import default_storage

from annotate.config.storage import walk
from annotate.corpus.models import Item
from annotate.learning.storage import SharedStore

OF_COMMANDS = "answers/commands"


def folder_of(item: Item) -> str:
    return f"answers/{item.project_id}/{item.pk}"


class StoredAnswers(SharedStore):
    def _path(self, key: str) -> str:
        return f"{self._folder}/{key}.json"

    def clear(self) -> None:
        with suppress(FileNotFoundError):
            for path in list(walk(self._folder)):
                default_storage.delete(path)
