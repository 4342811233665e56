"""Articles and their trees as plain data. A leaf is a paragraph or a segment.

Leaves count from 1, and spans are inclusive.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

from inference.discourse.trees.segments import MAX_UNITS, Segment
from inference.errors import Message, TreeError, WenmaiError
from inference.fingerprints import digest_of, fingerprint_of
from inference.messages import listed, tr
from inference.schemes import ALL, Scheme

Span = tuple[int, int]

MAX_PARAGRAPH_LENGTH = 10_000
NUCLEI = {1: tr("the first part"), 2: tr("the last part"), 3: tr("every part")}  # by Center


class View(NamedTuple):
    """What one source makes of a span. The local model is the source without a name."""

    source: str
    relation: str | None  # None if its tree lacks the span


@dataclass(frozen=True)
class Node:
    children: tuple[Span, ...]
    relation: str
    center: int
    confidence: float | None = None
    ranking: tuple[tuple[str, float], ...] = ()  # a model's likeliest relations, and how likely
    disagreement: tuple[View, ...] = ()  # every source's view, if they differ

    @property
    def span(self) -> Span:
        return self.children[0][0], self.children[-1][1]

    @property
    def nuclei(self) -> tuple[Span, ...]:
        return self.children if self.center == ALL else (self.children[self.center - 1],)

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "children": [list(child) for child in self.children],
            "relation": self.relation,
            "center": self.center,
        }
        if self.confidence is not None:
            data["confidence"] = self.confidence
        if self.ranking:
            data["ranking"] = [{"relation": name, "confidence": p} for name, p in self.ranking]
        if self.disagreement:
            data["disagreement"] = [view._asdict() for view in self.disagreement]
        return data

    @classmethod
    def from_dict(cls, data: Any) -> "Node":
        """Read a person's node from JSON. A model's confidence in it is dropped."""
        match data:
            case {"children": [*children], "relation": str(relation), "center": center}:
                if type(center) is int and all(map(is_span, children)):
                    return cls(tuple((first, last) for first, last in children), relation, center)
        raise TreeError(
            tr("A node needs “children” (pairs of integers), “relation” and “center” (an integer).")
        )


@dataclass(frozen=True)
class Text:
    """An article, as a model reads it."""

    title: str
    paragraphs: Sequence[str]
    segments: Sequence[Segment] | None = field(default=None, kw_only=True)  # if it has its own

    @property
    def fingerprint(self) -> int:
        """Recognises the article's text without revealing it."""
        return fingerprint_of(self.paragraphs)

    @property
    def digest(self) -> int:
        """Of its paragraphs, to the character."""
        return digest_of("\n".join(self.paragraphs))


@dataclass(frozen=True)
class Example(Text):
    """An article with its right tree."""

    nodes: Sequence[Node]
    # Per paragraph, the topic sentence that a person wrote or confirmed, if it has any at all.
    topics: Sequence[str | None] = field(default=(), kw_only=True)


def is_span(value: Any) -> bool:
    return isinstance(value, list | tuple) and [type(end) for end in value] == [int, int]


def show(span: Span) -> str:
    return f"{span[0]}–{span[1]}"


def crosses(a: Span, b: Span) -> bool:
    """Whether two spans overlap without one holding the other."""
    return a[0] < b[0] <= a[1] < b[1] or b[0] < a[0] <= b[1] < a[1]


def top_down(nodes: Iterable[Node]) -> list[Node]:
    """Parents before their children, left before right."""
    return sorted(nodes, key=lambda node: (node.span[0], -node.span[1]))


def by_span(nodes: Iterable[Node]) -> Mapping[Span, Node]:
    return {node.span: node for node in nodes}


def check_size(paragraphs: Sequence[str]) -> None:
    if not paragraphs:
        raise WenmaiError(tr("The article has no paragraphs."))
    if len(paragraphs) > MAX_UNITS:
        raise WenmaiError(
            tr(
                "The article has {count} paragraphs; the limit is {limit}.",
                count=len(paragraphs),
                limit=MAX_UNITS,
            )
        )
    for number, paragraph in enumerate(paragraphs, 1):
        if len(paragraph) > MAX_PARAGRAPH_LENGTH:
            raise WenmaiError(
                tr(
                    "Paragraph {number} has {count:,} characters; the limit is {limit:,}.",
                    number=number,
                    count=len(paragraph),
                    limit=MAX_PARAGRAPH_LENGTH,
                )
            )


def check_spans(spans: Iterable[Span], size: int, *, segmented: bool = False) -> None:
    """Raise TreeError unless the spans can all be in one tree over `size` leaves."""
    around: list[Span] = []
    for span in sorted(spans, key=lambda s: (s[0], -s[1])):
        if not 1 <= span[0] <= span[1] <= size:
            raise TreeError(
                tr("The span {span} is not within segments 1–{size}.", span=show(span), size=size)
                if segmented
                else tr(
                    "The span {span} is not within paragraphs 1–{size}.", span=show(span), size=size
                )
            )
        while around and around[-1][1] < span[0]:
            around.pop()
        if around and crosses(around[-1], span):
            raise TreeError(
                tr(
                    "The spans {around} and {span} overlap.",
                    around=show(around[-1]),
                    span=show(span),
                )
            )
        around.append(span)


def validate(
    nodes: Sequence[Node],
    size: int,
    *,
    complete: bool = True,
    scheme: Scheme,
    segmented: bool = False,
) -> None:
    """Raise TreeError, with the reason, unless the nodes are a tree over `size` leaves.

    With `complete` off, they may be several subtrees that are not joined yet. With `segmented`,
    the reason calls the leaves segments.
    """
    spans: set[Span] = set()
    for node in nodes:
        check_node(node, size, scheme=scheme, segmented=segmented)
        if node.span in spans:
            raise _at(node, TreeError(tr("It occurs twice.")))
        spans.add(node.span)
    children = [child for node in nodes for child in node.children]
    check_spans([*spans, *children], size, segmented=segmented)
    if len(set(children)) < len(children):
        twice = next(child for child in children if children.count(child) > 1)
        raise TreeError(tr("The span {twice} is a child of two nodes.", twice=show(twice)))
    for first, last in children:
        if first < last and (first, last) not in spans:
            raise TreeError(
                tr("Segments {span} are a child, but no node joins them.", span=show((first, last)))
                if segmented
                else tr(
                    "Paragraphs {first}–{last} are a child, but no node joins them.",
                    first=first,
                    last=last,
                )
            )
    if complete and size > 1 and (1, size) not in spans:
        raise TreeError(
            tr("The tree is unfinished: no node joins all of segments 1–{size}.", size=size)
            if segmented
            else tr("The tree is unfinished: no node joins all of paragraphs 1–{size}.", size=size)
        )


def check_node(node: Node, size: int, *, scheme: Scheme, segmented: bool = False) -> None:
    if len(node.children) < 2:
        raise TreeError(tr("A node needs at least two children."))
    try:
        _check_label(node, scheme)
        _check_children(node, size, segmented)
    except TreeError as error:
        raise _at(node, error) from None


def _at(node: Node, error: TreeError) -> WenmaiError:
    return error.at(tr("Node {span}", span=show(node.span)))


def _check_label(node: Node, scheme: Scheme) -> None:
    relation = node.relation[:40]
    if node.relation not in scheme:
        known = listed(scheme.names)
        raise TreeError(
            tr(
                "“{relation}” is not a relation. The relations are {known}.",
                relation=relation,
                known=known,
            )
        )
    if node.center not in (centers := scheme[node.relation].centers):
        allowed = Message(
            en=" or ".join(NUCLEI[center]["en"] for center in centers),
            zh="或".join(NUCLEI[center]["zh"] for center in centers),
        )
        raise TreeError(
            tr("The nucleus of {relation} must be {allowed}.", allowed=allowed, relation=relation)
        )
    if len(node.children) > 2 and not scheme.is_list(node.relation, node.center):
        raise not_a_list(scheme)


def not_a_list(scheme: Scheme) -> TreeError:
    if not scheme.nary:
        return TreeError(tr("No relation of this scheme can have more than two children."))
    chinese = (scheme[name].names["zh"] for name in scheme.nary)
    lists = Message(en=" or ".join(scheme.nary), zh="或".join(chinese))
    return TreeError(
        tr("Only {lists} can have more than two parts, and all must be nuclei.", lists=lists)
    )


def _check_children(node: Node, size: int, segmented: bool) -> None:
    for left, right in pairwise(node.children):
        if right[0] <= left[1]:
            raise TreeError(
                tr(
                    "Its children {left} and {right} overlap or are out of order.",
                    left=show(left),
                    right=show(right),
                )
            )
        if right[0] > left[1] + 1:
            raise TreeError(
                tr("Its children skip segment {left}.", left=left[1] + 1)
                if segmented
                else tr("Its children skip paragraph {left}.", left=left[1] + 1)
            )
    check_spans(node.children, size, segmented=segmented)


def binarise(nodes: Iterable[Node]) -> list[Node]:
    """Branch n-ary nodes to the right. The new nodes inherit relation and Center.

      list             list
     /  |  \\    ->    /    \\
    A   B   C        A     list
                          /   \\
                         B     C
    """
    return top_down(
        replace(node, children=(child, (child[1] + 1, node.span[1])))
        for node in nodes
        for child in node.children[:-1]
    )


def flatten(nodes: Iterable[Node], *, keep: Collection[Span] = (), scheme: Scheme) -> list[Node]:
    """Undo `binarise`: a right-branching chain of one n-ary relation becomes one node.

    A span in `keep` stays a node of its own.
    """
    flat: dict[Span, Node] = {}
    for node in reversed(top_down(nodes)):
        *others, last = node.children
        tail = flat.get(last)
        if (
            tail
            and last not in keep
            and tail.relation == node.relation
            and scheme.is_list(tail.relation, tail.center)
            and scheme.is_list(node.relation, node.center)
        ):
            node = replace(node, children=(*others, *flat.pop(last).children))
        flat[node.span] = node
    return top_down(flat.values())
