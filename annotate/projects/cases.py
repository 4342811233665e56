"""A case is one labelled decision: a node of a tree, or a head, its event type or an argument.

Search, precedents, the audit, the tutor and the statistics know labels only as cases.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from annotate.projects.documents import Json
from inference.errors import Message
from inference.schemes import Layer, Scheme

# Half-open offsets into an item's lines run together. No edit of the labels moves a place.
Place = tuple[int, int]

TRAITS = 24  # of every case


class Case(NamedTuple):
    place: Place  # no other node or head of the same labels has it
    label: str
    extent: Place  # the text that it is about: the node's, or the head's unit
    pieces: Sequence[Place]  # the leaves in it that belong to no smaller case
    openings: Sequence[int]  # where its later children begin, or its unit does
    span: Sequence[int]  # as its kind's files give it
    size: int  # in leaves, or a head's characters
    nuclearity: int = 0  # 0 for a head, as is the depth
    depth: int = 0  # a root's is 1
    sentence: int = 0  # a head's, from 1
    layer: Layer = "labels"  # the scheme's list that its label is from
    head: Place | None = None  # whose event type or argument it is
    unit: int = 0  # that head's number in its sentence, from 1. Heads can share an argument's words


class Opinion(NamedTuple):
    """What a model makes of a case."""

    confidence: float  # that there is a case at its place
    chances: Mapping[str, float]  # of its likeliest labels, if the model knows them
    instead: Place | None = None  # the place that the model prefers, if another


class Mistake(NamedTuple):
    """Where a person's labels depart from the right ones."""

    place: Place
    message: Message
    label: str | None = None  # the right one there
    move: Message | None = None  # what the parse should have done
    step: int | None = None  # at which step of its trace, from 0


class CaseRules(ABC):
    has_depth = False  # and nuclearity

    def __init__(self, scheme: Scheme) -> None:
        self.scheme = scheme

    @abstractmethod
    def lines(self, content: Json) -> list[str]:
        """Its paragraphs or sentences."""

    @abstractmethod
    def find(self, content: Json, labels: Json) -> list[Case]:
        """In reading order, the wider first. The labels may be unfinished."""

    def find_all(self, content: Json, labels: Json) -> list[Case]:
        """Those of `find`, and after them the event types and the arguments."""
        return self.find(content, labels)

    @abstractmethod
    def traits(self, text: str, case: Case, around: Mapping[int, int]) -> list[str]:
        """At most TRAITS, by which two cases are alike. None tells the case's own labels.

        `text` is the lines run together. `around` gives, for the start and the end of each leaf,
        how many leaves lie before it.
        """

    @abstractmethod
    def relabel(self, labels: Json, cases: Sequence[Case]) -> Json:
        """With the label and nuclearity of each of these at its place. `clean` checks them."""

    def as_read(self, content: Json, labels: Json) -> Json:
        """What a model is to predict, so that its `opinions` are of these labels' leaves."""
        return content

    @abstractmethod
    def opinions(
        self, content: Json, labels: Json, result: Json, scoring: bytes | None
    ) -> Sequence[Opinion | None]:
        """One for each case of `find_all`, from a prediction of the same text."""

    @abstractmethod
    def mistakes(
        self, content: Json, given: Json, right: Json, scoring: bytes | None
    ) -> list[Mistake]:
        """In the order to correct them. `scoring` is of the prediction behind `given`."""

    def describe(self, content: Json, cases: Sequence[Case]) -> list[list[str]]:
        """The traits of each of these, which are all the cases of some labels."""
        text = "".join(self.lines(content))
        edges = {0, len(text), *(at for case in cases for piece in case.pieces for at in piece)}
        around = {at: count for count, at in enumerate(sorted(edges))}
        return [self.traits(text, case, around) for case in cases]


def scale(count: int) -> str:
    """A count's bin: 1, 2, 3 to 4, 5 to 8 and so on."""
    return str((count - 1).bit_length())


def count_cases(rules: CaseRules, lines: Sequence[str], cases: Sequence[Case]) -> dict[str, int]:
    """A key is a table's name and a row's, such as "depth 2". They add up over texts."""
    others = [case for case in cases if case.layer != "labels"]
    cases = [case for case in cases if case.layer == "labels"]
    is_tree, leaves = rules.has_depth, sum(len(case.pieces) for case in cases) or 1
    counts = Counter(
        {
            "size texts": 1,
            "size lines": len(lines),
            "size characters": sum(len("".join(line.split())) for line in lines),
            "size cases": len(cases),
            f"length {leaves if is_tree else len(lines)}": 1,
        }
    )
    counts.update(f"label {case.label}" for case in cases)
    counts.update(f"width {case.size}" for case in cases)
    counts.update(f"{case.layer} {case.label}" for case in others)
    counts.update(f"size {case.layer}" for case in others)
    if is_tree:
        lists = sum(len(case.openings) > 1 for case in cases)
        counts.update({"size lists": lists, "size with_lists": int(lists > 0)})
        counts.update({"size leaves": leaves, "size binary": leaves - 1})
        counts.update(f"nuclearity {case.nuclearity}" for case in cases)
        counts.update(f"pair {case.nuclearity} {case.label}" for case in cases)
        counts.update(f"depth {case.depth}" for case in cases)
        counts[f"height {max((case.depth for case in cases), default=0)}"] = 1
    return dict(+counts)
