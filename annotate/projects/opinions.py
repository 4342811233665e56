"""What a kind supplies so that other systems' labels can be weighed, and asked for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from annotate.projects.documents import Json
from inference.schemes import Label, Scheme
from inference.trust import Evidence, Trust


class Opinion(NamedTuple):
    source: str
    result: Json  # as a prediction has it
    trust: Trust


class Local(NamedTuple):
    """The local model's prediction."""

    result: Json
    scoring: bytes | None
    folder: str  # of its model version, in the file storage


class Question(NamedTuple):
    """One part of a text, for a language model."""

    data: Json
    read: Callable[[Json], Any]  # checks an answer, and raises WenmaiError with its fault


class OpinionRules(ABC):
    scheme: Scheme

    @abstractmethod
    def weigh(self, content: Json, local: Local, opinions: Sequence[Opinion]) -> Json:
        """The local model's result, decoded again with the opinions added to its scores."""

    @abstractmethod
    def evidence(self, content: Json, local: Local, opinion: Opinion, right: Json) -> Evidence:
        """What a text's finished labels say of how far the opinion is to be trusted."""

    @abstractmethod
    def instructions(self, used: Mapping[str, int]) -> str:
        """The task, the labels with how often they are `used`, and the form of an answer."""

    @abstractmethod
    def labels_used(self, labels: Json) -> Iterable[str]: ...

    @abstractmethod
    def examples(self, content: Json, labels: Json) -> Iterable[tuple[Json, Json]]:
        """A finished text's parts, each as a question's data and its right answer."""

    @abstractmethod
    def questions(self, content: Json, local: Json) -> list[Question]: ...

    @abstractmethod
    def join(self, content: Json, local: Json, answers: Sequence[Any]) -> Json:
        """Labels from what each question read. They are unfinished where that is None."""


def describe(label: Label, *remarks: str) -> str:
    """A line of a prompt."""
    words = label.names["zh"], label.definitions["zh"] or label.definitions["en"]
    example = label.examples["zh"] and f"Example: {label.examples['zh']}"
    return f'- "{label.name}": ' + " ".join(filter(None, (*words, example, *remarks)))
