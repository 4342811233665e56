"""Writes an rs3 file, as rstWeb reads it. Each leaf is a segment.

A node with only nuclei is a `multinuc` group. Any other is a `span` group over its nucleus, and
its satellite hangs from that nucleus:

    Elaboration(1, Joint(2, 3))      group 4 (span) <- span - 1 <- Elaboration - group 5 (multinuc)

An imported file whose segments and tree are unchanged is written as it came.
"""

from collections.abc import Iterable, Iterator
from itertools import count

from lxml import etree
from lxml.etree import _Element as Element

from annotate.formats.article import Article
from annotate.formats.rs3.original import Original, as_in_file
from annotate.formats.rs3.signals import SignalCopier, has_signals
from annotate.formats.rs3.structure import MULTINUC, RST, SPAN
from inference.discourse.trees.tree import Node, Span, top_down
from inference.errors import Message
from inference.schemes import ALL, MCDTB
from inference.schemes.declarations import Declaration, declarations_of

# rstWeb cannot open a file unless it declares a relation of each type.
STAND_INS = {RST: "elaboration", MULTINUC: "list"}


def write(article: Article) -> bytes:
    original = Original.of(article := as_in_file(article))
    if original and original.is_unchanged:
        return article.original.encode()
    root = _File(article, original).root
    etree.indent(root)
    return etree.tostring(root, encoding="utf-8") + b"\n"


def losses(article: Article) -> list[Message]:
    """What `write` leaves out of the imported file, because it is about something edited since."""
    if not has_signals(article.original):
        return []
    original = Original.of(article := as_in_file(article))
    return _File(article, original).losses if original and not original.is_unchanged else []


class _File:
    def __init__(self, article: Article, original: Original | None) -> None:
        assert article.labels
        self._original, self._ids = original, map(str, count(1))
        self._declared = dict.fromkeys(_declarations(article, original))
        self.root = etree.Element("rst")
        relations = etree.SubElement(etree.SubElement(self.root, "header"), "relations")
        for name, kind in self._declared:
            etree.SubElement(relations, "rel", name=name, type=kind)
        self._body = etree.SubElement(self.root, "body")
        self._elements: dict[Span, Element] = {}
        self._nuclei: dict[Span, tuple[Node, Element]] = {}  # what each satellite hangs from
        for number, text in enumerate(article.leaves, 1):
            segment = etree.SubElement(self._body, "segment", id=next(self._ids))
            self._elements[number, number], segment.text = segment, text
        for node in reversed(top_down(article.labels.nodes)):
            self._elements[node.span] = self._list(node) if node.center == ALL else self._pair(node)
        self.losses = SignalCopier(original, self._elements).copy_to(self.root) if original else []

    def _group(self, kind: str, children: Iterable[tuple[Element, str]]) -> Element:
        group = etree.SubElement(self._body, "group", id=next(self._ids), type=kind)
        for child, relation in children:
            _link(child, group, relation)
        return group

    def _list(self, node: Node) -> Element:
        mixed = self._original and self._original.mixed_relations(node)
        relations = mixed or [node.relation] * len(node.children)
        children = (self._elements[child] for child in node.children)
        return self._group(MULTINUC, zip(children, relations, strict=True))

    def _pair(self, node: Node) -> Element:
        [span], satellite = node.nuclei, self._elements[node.children[2 - node.center]]
        inner, shared = self._nuclei.get(span, (None, None))
        is_stacked = inner and self._original and self._original.stacks(node, inner)
        if is_stacked and shared is not None and not self._reads_as_member(node, shared):
            nucleus, group = shared, self._elements.pop(span)
        else:
            nucleus = self._elements[span]
            if self._reads_as_member(node, nucleus):
                nucleus = self._group(SPAN, [(nucleus, SPAN)])
            group = self._group(SPAN, [(nucleus, SPAN)])
        _link(satellite, nucleus, node.relation)
        self._nuclei[node.span] = node, nucleus
        return group

    def _reads_as_member(self, node: Node, nucleus: Element) -> bool:
        """Whether the node's satellite, hanging from it, would be taken for one more nucleus."""
        return nucleus.get("type") == MULTINUC and (node.relation, MULTINUC) in self._declared


def _link(child: Element, parent: Element, relation: str) -> None:
    child.attrib.update({"parent": parent.attrib["id"], "relname": relation})


def _declarations(article: Article, original: Original | None) -> Iterator[Declaration]:
    """All the scheme's relations, so that rstWeb offers them."""
    assert article.labels
    scheme = article.labels.scheme
    if scheme.names == MCDTB.names:  # each allows every Center, but has a usual one
        declared = [_declaration(name, scheme.usual_center(name)) for name in scheme.names]
    else:
        declared = declarations_of(scheme)
    declared += [_declaration(one.relation, one.center) for one in top_down(article.labels.nodes)]
    declared += original.other_declarations() if original else []
    yield from declared
    for kind, name in STAND_INS.items():
        if all(kind != declared_kind for _, declared_kind in declared):
            yield name, kind


def _declaration(relation: str, center: int) -> Declaration:
    return relation, MULTINUC if center == ALL else RST
