"""Carries rs4's signals and secondary edges from an imported file into a new one.

    <secedge id="3-7" source="3" target="7" relname="causal-cause"/>
    <signal source="3" type="dm" subtype="dm" tokens="12,13"/>

A signal's source is the element, or the secondary edge, whose relation it signals. Its tokens
count, from 1, the words that white space and segments divide the whole text into.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from itertools import accumulate

from lxml import etree
from lxml.etree import _Element as Element

from annotate.formats.rs3.original import Original
from annotate.formats.rs3.structure import EDITED, SHOWN, SPAN, name_of
from annotate.messages import tr
from inference.discourse.trees.tree import Node, Span
from inference.errors import Message
from inference.messages import listed
from inference.schemes import ALL

Token = tuple[int, int]  # offsets into the segments run together
NAMED = 10  # of those that had to go


def has_signals(text: str) -> bool:
    """Or secondary edges. It takes no parsing."""
    return "<signal" in text or "<secedge" in text


def tokens_of(texts: Sequence[str]) -> list[Token]:
    return [
        (offset + word.start(), offset + word.end())
        for offset, text in zip(accumulate(map(len, texts), initial=0), texts, strict=False)
        for word in re.finditer(r"\S+", text)
    ]


def signalled(signal: Element, tokens: Sequence[Token]) -> list[Token] | None:
    """None if it names tokens that there are not."""
    numbers = [one for one in re.split(r"[,\s]+", name_of(signal, "tokens")) if one]
    if all(re.fullmatch("[0-9]{1,9}", one) and 0 < int(one) <= len(tokens) for one in numbers):
        return [tokens[int(one) - 1] for one in numbers]
    return None


class SignalCopier:
    """Each is kept if the links and the words that it is about are as they were."""

    def __init__(self, original: Original, elements: Mapping[Span, Element]) -> None:
        self._original, self._structure, self._elements = original, original.structure, elements
        self._old_parents, self._parents = _parents(self._structure.nodes), _parents(original.nodes)
        self._old_tokens = tokens_of(self._structure.texts)
        self._numbers = {token: str(n) for n, token in enumerate(tokens_of(original.leaves), 1)}
        self._edge_ids: dict[str, str] = {}

    def copy_to(self, root: Element) -> list[Message]:
        """Returns notes of those that had to go."""
        header, body = root
        old = self._structure.root
        header.extend(deepcopy(one) for one in old.iterfind("header/*") if one.tag != "relations")
        edges = [(edge, self._edge(edge)) for edge in old.iter("secedge")]
        signals = [(signal, self._signal(signal)) for signal in old.iter("signal")]
        for tag, pairs in (("secedges", edges), ("signals", signals)):
            if kept := [new for _, new in pairs if new is not None]:
                etree.SubElement(body, tag).extend(kept)
        notes = []
        if lost := [name_of(edge, "id")[:SHOWN] for edge, new in edges if new is None]:
            notes.append(
                tr(
                    "Secondary edges were left out, since what they link has been edited: "
                    "{count}. In the imported file they are {ids}.",
                    count=len(lost),
                    ids=_some(lost),
                )
            )
        if lost := [name_of(signal, "source")[:SHOWN] for signal, new in signals if new is None]:
            notes.append(
                tr(
                    "Signals were left out, since their relations or words have been edited: "
                    "{count}. In the imported file their sources are {ids}.",
                    count=len(lost),
                    ids=_some(lost),
                )
            )
        return notes

    def _edge(self, edge: Element) -> Element | None:
        source, target = (self._id_now(name_of(edge, end)) for end in ("source", "target"))
        if not (source and target):
            return None
        edge_id = self._edge_ids[name_of(edge, "id")] = f"{source}-{target}"
        relation = self._original.name_now(name_of(edge, "relname"))
        return _changed(edge, id=edge_id, source=source, target=target, relname=relation)

    def _signal(self, signal: Element) -> Element | None:
        old = name_of(signal, "source")
        source = self._edge_ids.get(old) or self._link_now(old)
        tokens = None if signal.get(EDITED) else signalled(signal, self._old_tokens)
        if not source or tokens is None or not all(token in self._numbers for token in tokens):
            return None
        return _changed(signal, source=source, tokens=",".join(self._numbers[t] for t in tokens))

    def _id_now(self, old: str) -> str | None:
        """Of the element that has the same text."""
        element = self._structure.elements.get(old)
        span = None if element is None else self._original.now(self._structure.spans.get(element))
        return self._elements[span].get("id") if span in self._elements and span else None

    def _link_now(self, old: str) -> str | None:
        """Of the element that has the same text, and the same relation to the same nucleus."""
        element = self._structure.elements.get(old)
        if element is None or element not in self._structure.whole:
            return None
        if name_of(element, "relname") in ("", SPAN):
            return self._id_now(old)
        was = self._structure.whole[element]
        span, before = self._original.now(was), self._old_parents.get(was)
        if not (span and before and (after := self._parents.get(span)) and span in self._elements):
            return None
        relation = self._original.name_now(self._structure.relation(element))
        is_same = (
            self._elements[span].get("relname") == relation
            and after.center == before.center
            and (after.center == ALL or after.span == self._original.now(before.span))
        )
        return self._elements[span].get("id") if is_same else None


def _parents(nodes: Iterable[Node]) -> dict[Span, Node]:
    return {child: node for node in nodes for child in node.children}


def _changed(element: Element, **attributes: str) -> Element:
    copy = deepcopy(element)
    copy.attrib.update(list(attributes.items()))
    return copy


def _some(ids: Iterable[str]) -> Message:
    distinct = list(dict.fromkeys(ids))
    return listed(distinct if len(distinct) <= NAMED else [*distinct[:NAMED], "…"])
