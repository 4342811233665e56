"""Writes an MCDTB file.

An imported file is amended, not rebuilt, so whatever else it holds survives. A derived
attribute keeps its imported value until an edit changes the nodes that it depends on.
"""

from collections.abc import Mapping, Sequence
from itertools import count

from lxml import etree
from lxml.etree import _Element as Element

from annotate.formats.article import Article, Summary
from annotate.formats.mcdtb.functions import derive_functions
from annotate.formats.mcdtb.reader import node_of, parse
from annotate.formats.xml_text import text_of
from inference.discourse.trees.tree import Node, Span, top_down

Attributes = dict[Span, dict[str, str]]


def write(article: Article) -> bytes:
    assert article.labels
    root = parse(article.original) if article.original else _skeleton(article)
    _write_tree(root, article.labels.nodes)
    if article.labels.functions is not None:
        _write_functions(root, article.labels.all_functions())
    _write_summary(root, article.labels.summarise(article.paragraphs))
    if not article.original:
        etree.indent(root)
    return etree.tostring(root.getroottree(), encoding="utf-8", xml_declaration=True) + b"\n"


def _skeleton(article: Article) -> Element:
    root = etree.Element("DOC")
    etree.SubElement(root, "DISCOURSE", Dateline=article.dateline, DiscourseTopic=article.title)
    text = etree.SubElement(root, "TEXT")
    for number, paragraph in enumerate(article.paragraphs, 1):
        etree.SubElement(text, "P", Function="", ID=str(number)).text = paragraph
    return root


def _write_summary(root: Element, summary: Summary) -> None:
    discourse = _child(root, "DISCOURSE", 0)
    for at, (tag, text) in enumerate([("LEAD", summary.lead), ("ABSTRACT", summary.abstract)]):
        element = _child(discourse, tag, at)
        if text_of(element) != text:
            del element[:]
            element.text = text
    for paragraph, topic in zip(root.iterfind("TEXT/P"), summary.topics, strict=True):
        paragraph.set("ParagraphTopic", topic)


def _write_functions(root: Element, functions: Mapping[Span, str]) -> None:
    for row in root.iterfind("RELATION/R"):
        row.set("Function", functions[node_of(row).span])
    for at, paragraph in enumerate(root.iterfind("TEXT/P"), 1):
        paragraph.set("Function", functions[at, at])


def _write_tree(root: Element, nodes: Sequence[Node]) -> None:
    relation = _child(root, "RELATION", int(root.find("DISCOURSE") is not None))
    imported = [(node_of(row), row) for row in root.iterfind("RELATION/R")]
    old = [node for node, _ in imported]
    rows = {node.span: row for node, row in imported}
    paragraphs = {(at, at): element for at, element in enumerate(root.iterfind("TEXT/P"), 1)}

    ids = _number(rows, nodes)
    before = _derive(old, len(paragraphs), ids) if old else {}
    after = _derive(nodes, len(paragraphs), ids)
    for span in rows.keys() - after.keys():
        parent = rows[span].getparent()
        assert parent is not None
        parent.remove(rows[span])
    old_parents, new_parents = _parents(old), _parents(nodes)
    elements = paragraphs | rows
    for span, attributes in after.items():
        element = elements[span] if span in elements else etree.SubElement(relation, "R")
        moved = old_parents.get(span) != new_parents.get(span)
        for name, value in attributes.items():
            changed = value != before.get(span, {}).get(name) or (moved and name == "Function")
            if changed or name not in element.attrib:
                element.set(name, value)
    if rows.keys() != {node.span for node in nodes}:
        etree.indent(relation, level=1)


def _parents(nodes: Sequence[Node]) -> dict[Span, tuple[tuple[Span, ...], str]]:
    return {child: (node.children, node.relation) for node in nodes for child in node.children}


def _number(rows: Mapping[Span, Element], nodes: Sequence[Node]) -> dict[Span, str]:
    """Imported nodes keep their IDs. New ones take unused numbers, the root first."""
    ids = {span: row.get("ID", "") for span, row in rows.items() if row.get("ID")}
    taken = set(ids.values())
    free = (str(number) for number in count(1) if str(number) not in taken)
    for span in (*(node.span for node in top_down(nodes)), *rows):
        if span not in ids:
            ids[span] = next(free)
    return ids


def _derive(nodes: Sequence[Node], size: int, ids: Mapping[Span, str]) -> Attributes:
    """What a tree dictates for each R and P element."""
    functions = derive_functions(nodes, size)
    derived = {(at, at): {"Function": functions[at, at]} for at in range(1, size + 1)}
    places = {(1, size): (1, "-1")}
    for node in top_down(nodes):
        layer, parent = places[node.span]
        inner = [child for child in node.children if child[0] < child[1]]
        places.update(dict.fromkeys(inner, (layer + 1, ids[node.span])))
        structure = "Parallel" if node.relation == "Joint" else "Hierarchical"
        derived[node.span] = {
            "Center": str(node.center),
            "ChildList": "|".join(ids[child] for child in inner),
            "Function": functions[node.span],
            "ID": ids[node.span],
            "Layer": str(layer),
            "ParagraphPosition": "|".join(f"{first}...{last}" for first, last in node.children),
            "ParentId": parent,
            "RelationType": node.relation,
            "StructureType": f"{structure} segmentation",
        }
    return derived


def _child(parent: Element, tag: str, at: int) -> Element:
    """The first child with this tag, made at position `at` if there is none."""
    element = parent.find(tag)
    if element is None:
        element = etree.Element(tag)
        parent.insert(at, element)
    return element
