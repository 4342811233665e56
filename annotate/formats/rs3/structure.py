"""The tree in an rs3 file.

Each segment or group names its parent and a relation, which makes it one of three things:

    span                                 the nucleus under a group of type span
    a multinuc relation, in such a group one of that group's equal children
    any other relation                   a satellite of the parent

A node has one satellite. Several on one nucleus become nodes inside each other: first those on
its right, then those on its left, each from the nearest on.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mode
from typing import cast

from lxml.etree import _Element as Element

from annotate.formats.text import line_at
from annotate.formats.trees.segmented import check_count
from annotate.formats.xml_text import parse_xml, text_of
from annotate.messages import tr
from inference.discourse.trees.tree import Node, Span
from inference.errors import Message, TreeError, WenmaiError
from inference.schemes import ALL, LEFT, RIGHT
from inference.schemes.declarations import Declaration

SPAN, RST, MULTINUC = "span", "rst", "multinuc"
SCHEMAS = ("schema", "constit")  # RSTTool's groups of parts, such as a title and a body
EDITED = "words-edited"  # in a stored file, marks a signal whose words have been corrected
SHOWN = 40  # characters of a value, in a message
_OPENING = re.compile(r"(?>\s+|<!--.*?-->|<\?.*?\?>)*+<rst[\s>]", re.DOTALL)


def is_rs3(text: str) -> bool:
    return bool(_OPENING.match(text))


def name_of(element: Element, attribute: str) -> str:
    return element.get(attribute, "").strip()


class Structure:
    """Raises WenmaiError, with the line, unless the file's links make a tree or a forest."""

    def __init__(self, text: str) -> None:
        self.root = parse_xml(text)
        self.segments = self.root.findall("body/segment")
        if self.root.tag != "rst" or not self.segments:
            raise WenmaiError(
                tr("This is not rs3: it needs an rst element whose body holds segment elements.")
            )
        check_count(len(self.segments))
        self.texts = [text_of(segment) for segment in self.segments]
        self.declarations = dict.fromkeys(declarations_in(self.root))  # also gets undeclared uses
        self._spellings = {name.casefold(): name for name, _ in self.declarations}
        self.elements = _by_id([*self.segments, *self.root.iterfind("body/group")])
        self.nodes: list[Node] = []
        self.stacked: set[tuple[Span, int, Span, int]] = set()  # outer and inner, with Centers
        self.mixed: dict[Node, list[str]] = {}  # lists whose children's relations differ
        self.lone: list[Element] = []  # multinuc groups that have one child so far
        self.schemas: dict[Element, tuple[Span, list[Element]]] = {}  # with their parts
        self.spans = {segment: (at, at) for at, segment in enumerate(self.segments, 1)}
        self.whole: dict[Element, Span] = {}  # an element's own span, with its satellites'
        for element, children in self._from_leaves():
            self._build(element, [child for child in children if child in self.whole])
        for (first, last), _ in self.schemas.values():  # a node cannot stand on unjoined parts
            self.nodes = [n for n in self.nodes if not n.span[0] <= first < last <= n.span[1]]

    def _from_leaves(self) -> Iterator[tuple[Element, list[Element]]]:
        """Each element with those that name it as their parent, after all of them."""
        under, order = defaultdict[Element, list[Element]](list), list[Element]()
        for element in self.elements.values():
            if (parent := name_of(element, "parent")) in self.elements:
                under[self.elements[parent]].append(element)
            elif parent in ("", "0"):
                order.append(element)
            else:
                raise _at(element, tr("Its parent “{id}” is not in the file.", id=parent[:SHOWN]))
        for element in order:
            order += under[element]
        reached = set(order)
        for element in self.elements.values():
            if element not in reached:
                raise _at(element, tr("Its parents lead round in a circle."))
        return ((element, under[element]) for element in reversed(order))

    def _build(self, element: Element, children: list[Element]) -> None:
        if element.tag == "group" and not children:
            return  # rstWeb leaves empty groups behind
        children.sort(key=self.whole.__getitem__)
        nuclei = self._nuclei(element, children)
        if element.tag == "group":
            self.spans[element] = self._join(element, nuclei)
        inside = set(nuclei)
        self.whole[element] = self._attach(element, [one for one in children if one not in inside])

    def relation(self, element: Element) -> str:
        """RSTTool ignores case."""
        if not (name := name_of(element, "relname")):
            raise _at(element, tr("It has a parent, but no relname."))
        if self._declares(name, RST) or self._declares(name, MULTINUC):
            return name
        return self._spellings.get(name.casefold(), name)

    def _declares(self, name: str, kind: str) -> bool:
        return (name, kind) in self.declarations

    def _nuclei(self, element: Element, children: Sequence[Element]) -> list[Element]:
        kind = name_of(element, "type") if element.tag == "group" else None
        if kind in SCHEMAS:
            return self._parts(children)
        nuclei = [child for child in children if self.relation(child) == SPAN]
        is_list = not nuclei and any(self._declares(self.relation(c), MULTINUC) for c in children)
        if kind == SPAN and not is_list:  # some parsers give a list's group that type too
            if len(nuclei) != 1:
                raise _at(
                    element,
                    tr(
                        "A span group needs one child whose relname is span, and has {count}.",
                        count=len(nuclei),
                    ),
                )
            return nuclei
        for child in children:
            if self.relation(child) == SPAN:
                raise _at(child, tr("Its relname is span, but its parent is no span group."))
        if kind not in (None, SPAN, MULTINUC):
            raise _at(element, tr("A group's type must be span or multinuc."))
        return self._members(element, children) if kind else []

    def _parts(self, children: Sequence[Element]) -> list[Element]:
        """Of a schema. Its other children are its satellites."""
        parts = [child for child in children if not self._declares(self.relation(child), RST)]
        return parts or list(children)

    def _members(self, group: Element, children: Sequence[Element]) -> list[Element]:
        """A name declared with both types counts as multinuclear, unless another fits better."""
        counts = Counter(map(self.relation, children))
        multinuc = [name for name in counts if self._declares(name, MULTINUC)]
        certain = [name for name in multinuc if not self._declares(name, RST)]
        undeclared = [name for name in counts if not self._declares(name, RST)]
        if not (possible := multinuc or undeclared):
            raise _at(group, tr("It is a multinuc group, but no child has a multinuc relation."))
        names = certain or [max(possible, key=counts.__getitem__)]
        return [child for child in children if self.relation(child) in names]

    def _join(self, group: Element, nuclei: Sequence[Element]) -> Span:
        spans = tuple(self.whole[nucleus] for nucleus in nuclei)
        names = list(map(self.relation, nuclei))
        if len(spans) > 1 and name_of(group, "type") in SCHEMAS:
            self.schemas[group] = (spans[0][0], spans[-1][1]), list(nuclei)
        elif len(spans) > 1:
            self._add(group, node := Node(spans, mode(names), ALL))
            if len(set(names)) > 1:
                self.mixed[node] = names
        elif name_of(group, "type") == MULTINUC:
            self.lone.append(group)
        return spans[0][0], spans[-1][1]

    def _attach(self, nucleus: Element, satellites: Sequence[Element]) -> Span:
        span, inner = self.spans[nucleus], None
        after = [one for one in satellites if self.whole[one] > span]
        before = [one for one in satellites if self.whole[one] < span]
        for satellite in (*after, *reversed(before)):
            other = self.whole[satellite]
            children, center = ((span, other), LEFT) if span < other else ((other, span), RIGHT)
            node = Node(children, self.relation(satellite), center)
            self._add(satellite, node)
            if inner:
                self.stacked.add((node.span, center, inner.span, inner.center))
            span, inner = node.span, node
        return span

    def _add(self, element: Element, node: Node) -> None:
        for left, right in pairwise(node.children):
            if left[1] + 1 != right[0]:
                skipped = name_of(self.segments[left[1]], "id")[:SHOWN]
                raise _at(
                    element,
                    tr(
                        "It links parts that are not neighbours: segment “{id}” lies between.",
                        id=skipped,
                    ),
                )
        self.declarations[node.relation, MULTINUC if node.center == ALL else RST] = None
        self.nodes.append(node)


def declarations_in(root: Element) -> Iterator[Declaration]:
    """RSTTool's schemas have no type, and are no relations."""
    for relation in root.iterfind("header/relations/rel"):
        name, kind = name_of(relation, "name"), name_of(relation, "type")
        if name not in ("", SPAN) and kind in (RST, MULTINUC):
            yield name, kind


def _by_id(elements: Sequence[Element]) -> dict[str, Element]:
    found: dict[str, Element] = {}
    for element in elements:
        if not (name := name_of(element, "id")) or name in found:
            raise _at(element, tr("Each segment and group needs an id of its own."))
        found[name] = element
    return found


def place_of(element: Element) -> Message:
    line = line_at(cast(int, element.sourceline))
    return tr("{line}, id “{id}”", line=line, id=name_of(element, "id")[:SHOWN])


def _at(element: Element, reason: Message) -> WenmaiError:
    return TreeError(reason).at(place_of(element))
