"""A change of an item's text, as data, and what a kind supplies to follow one.

A change is a list of steps. Each is about the text as the steps before it left it. A segment is
a paragraph or a sentence, and they count from 1. Offsets are code points.

    {"action": "rewrite", "number": 2, "text": "…"}      the segment's new words
    {"action": "rewrite", "field": "title", "text": "…"}
    {"action": "mask", "old": "张三", "new": "张某"}       everywhere
    {"action": "split", "number": 2, "offset": 17}
    {"action": "join", "number": 2}                      with the next
    {"action": "add", "start": 80, "end": 95}            a passage of the whole text; or "drop"

Only Wenmai makes the step "pseudonymise", which lists its edits, and the masks that they amount to.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from annotate.messages import tr
from annotate.projects.documents import Document, Json
from inference.errors import Message, WenmaiError

ACTIONS = ("rewrite", "mask", "split", "join", "add", "drop")
MAX_STEPS = 300


class Carried(NamedTuple):
    labels: Json
    touched: bool = False  # the change left something in them for a person to decide
    reasons: Sequence[Message] = ()  # the descriptions of the steps that did


class Whole(NamedTuple):
    text: str
    passages: Sequence[tuple[int, int]]  # one for each segment


class Wording(NamedTuple):
    headings: dict[str, str]
    segments: list[str]
    whole: Whole | None


@dataclass(frozen=True)
class Changed:
    """What one step does."""

    content: Json
    description: Message  # it goes into the log, so it never quotes the text
    carry: Callable[[Json], Carried] = Carried
    requote: Callable[[str], str] = str  # brings another text that quotes this one in line
    # What the kind worked out for the step. It is stored in it, so that it always does the same.
    settled: Json = field(default_factory=dict)
    is_loss: bool = False  # it takes words away, with whatever labels they had


@dataclass
class Change:
    """What steps do, one after the other."""

    content: Json
    done: list[Changed] = field(default_factory=list)

    @property
    def descriptions(self) -> list[Message]:
        return [step.description for step in self.done]

    @property
    def losses(self) -> list[Message]:
        return [step.description for step in self.done if step.is_loss]

    def carry(self, labels: Json) -> Carried:
        reasons = []
        for step in self.done:
            labels, touched, _ = step.carry(labels)
            if touched:
                reasons.append(step.description)
        return Carried(labels, bool(reasons), reasons)

    def requote(self, text: str) -> str:
        for step in self.done:
            text = step.requote(text)
        return text


class TextRules(ABC):
    """How a kind's content and labels follow a change."""

    segment_name: ClassVar[str]  # "paragraph" or "sentence"
    # The actions that are part of annotating. The others are an admin's.
    open_actions: ClassVar[Sequence[str]] = ()

    @abstractmethod
    def segments(self, content: Json) -> list[str]:
        """Labels fit any content that has the same segments."""

    @abstractmethod
    def apply(self, content: Json, step: Json) -> Changed:
        """Raises WenmaiError, with the reason, if the step does not fit."""

    @abstractmethod
    def rewritten(self, document: Document, change: Change) -> Document:
        """The document as if it had been imported with the new text, which this checks."""

    def wording(self, content: Json) -> Wording:
        return Wording(self.headings(content), self.segments(content), self.whole(content))

    def headings(self, content: Json) -> dict[str, str]:
        """The other fields that a step can rewrite, with their words."""
        return {}

    def whole(self, content: Json) -> Whole | None:
        """The text that the segments were chosen from, if there is one."""
        return None

    def continues(self, first: Document, second: Document) -> bool:
        """Whether two items are one part of a long text and the next."""
        return False

    def steps_to_follow(self, first: Json, second: Json) -> list[Json]:
        """What a part needs once the one before it has changed."""
        return []

    def change(self, content: Json, steps: Iterable[Json]) -> Change:
        change = Change(content)
        for step in steps:
            change.done.append(self.apply(change.content, step))
            change.content = change.done[-1].content
        return change


def masks_in(steps: Iterable[Json]) -> list[Json]:
    """Mask steps, and the masks inside pseudonym steps. They also apply to quotations."""
    found = (step.get("masks", [step]) for step in steps)
    return [mask for masks in found for mask in masks if mask["action"] == "mask"]


def masked(value: Any, masks: Sequence[Json]) -> Any:
    """JSON, with the masks applied to each string, key and whole number."""
    if isinstance(value, dict):
        after: Json = {}
        for key, inner in value.items():
            name = masked(key, masks)
            while name in after:  # two keys have become one
                name += "_"
            after[name] = masked(inner, masks)
        return after
    if type(value) is int and (text := masked(str(value), masks)) != str(value):
        return text
    if isinstance(value, list):
        return [masked(inner, masks) for inner in value]
    if isinstance(value, str):
        for mask in masks:
            value = value.replace(mask["old"], mask["new"])
    return value


def describe_mask(count: int) -> Message:
    return tr("Words were replaced throughout (places in the text: {count}).", count=count)


def unknown_step() -> WenmaiError:
    return WenmaiError(tr("This kind of text cannot be changed in that way."))
