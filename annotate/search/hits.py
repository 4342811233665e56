"""Indexed cases as keyword-in-context lines."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, islice, pairwise

from annotate.corpus.anchors import case_rules
from annotate.corpus.editions import content_at
from annotate.corpus.models import Item
from annotate.projects.cases import Case, CaseRules, Place
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.rules import EVENT, ROLE
from annotate.search import words
from annotate.search.finding import Query
from annotate.work.models import Revision

CONTEXT = 36  # characters on each side
AT_ONCE = 300
BREAK = " ¶ "

Key = tuple[int, int]  # a revision's id, and a case's number in it


class Source:
    """A revision, read once for all its hits."""

    def __init__(self, project: Project, rules: CaseRules, revision: Revision) -> None:
        self.revision, self.item, self.rules = revision, revision.annotation.item, rules
        content = content_at(self.item, revision.edition)
        self.lines = rules.lines(content)
        self.cases = rules.find_all(content, revision.labels_in(project))

    @cached_property
    def text(self) -> str:
        return "".join(self.lines)

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(map(len, self.lines)))[:-1]

    @cached_property
    def edges(self) -> list[int]:
        """The offsets at which a tree's leaves begin and end."""
        return sorted({at for case in self.cases for piece in case.pieces for at in piece})

    def line_at(self, offset: int) -> Place:
        ends, number = [0, *self._ends, len(self.text)], bisect_right(self._ends, offset)
        return ends[number], ends[number + 1]

    def quote(self, start: int, end: int) -> str:
        """With a mark where a paragraph ends."""
        inner = self._ends[bisect_right(self._ends, start) : bisect_left(self._ends, end)]
        parts = (words.tidy(self.text[a:b]) for a, b in pairwise([start, *inner, end]))
        return (BREAK if self.rules.has_depth else "").join(parts)


@dataclass(frozen=True)
class Hit:
    source: Source
    number: int  # of its case
    query: Query = field(default_factory=Query)

    @property
    def item(self) -> Item:
        return self.source.item

    @property
    def key(self) -> Key:
        return self.source.revision.pk, self.number

    @property
    def case(self) -> Case:
        return self.source.cases[self.number]

    @property
    def is_final(self) -> bool:
        return self.item.final_id == self.source.revision.pk

    @property
    def head(self) -> str | None:
        """That an argument belongs to."""
        is_argument = self.case.layer == "roles"
        return self.source.quote(*self.case.head) if self.case.head and is_argument else None

    @property
    def anchor(self) -> Place:
        """The node or the head at which its text opens."""
        return self.case.head or self.case.place

    @cached_property
    def _keyword(self) -> Place:
        """What was asked for. Otherwise a head, or the gap at which a node first divides."""
        case, text = self.case, self.source.text
        if case.layer == "roles":
            return case.place
        if sought := words.fold(self.query.text):
            for start, end in (*case.pieces, case.extent):
                if (found := words.find(sought, text, start, end)) and found[0] < end:
                    return found
        for at in case.openings if (sought := words.fold(self.query.opens)) else ():
            found = words.find(sought, text, at, at + CONTEXT)
            if found and not text[at : found[0]].strip():
                return found
        return (case.openings[0],) * 2 if self.source.rules.has_depth else case.place

    @property
    def left(self) -> str:
        start = self._keyword[0]
        return self.source.quote(max(self.case.extent[0], start - 2 * CONTEXT), start)[-CONTEXT:]

    @property
    def keyword(self) -> str:
        return self.source.quote(*self._keyword)

    @property
    def right(self) -> str:
        end = self._keyword[1]
        stop = max(end, min(self.case.extent[1], end + 2 * CONTEXT))
        return self.source.quote(end, stop)[:CONTEXT]

    def to_record(self, label_name: str) -> Json:
        """As the commands print it."""
        case, item = self.case, self.item
        details: Json = {"center": case.nuclearity, "depth": case.depth}
        if not self.source.rules.has_depth:
            details = {"sentence": case.sentence, "head": self.source.text[slice(*self.anchor)]}
        line = {"left": self.left, "keyword": self.keyword, "right": self.right}
        about = {"name": item.stem, "item": item.pk, "span": list(case.span)}
        name = {"roles": ROLE, "events": EVENT}.get(case.layer, label_name)
        return {**about, name: case.label, **details, **line}


def read_hits(project: Project, keys: Iterable[Key], query: Query | None = None) -> Iterator[Hit]:
    """In the same order. One whose text has been erased meanwhile is passed over."""
    rules, keys = case_rules(project), iter(keys)
    revisions = Revision.objects.select_related("annotation__item", "annotation__author")
    revisions = revisions.defer("annotation__item__original")
    while chunk := list(islice(keys, AT_ONCE)):
        found = revisions.filter(pk__in={pk for pk, _ in chunk})
        sources = {one.pk: Source(project, rules, one) for one in found}
        for pk, number in chunk:
            if (source := sources.get(pk)) and number < len(source.cases):
                yield Hit(source, number, query or Query())
