"""Writes an rs3 file, as rstWeb reads it. Each paragraph is a segment.

A node with only nuclei is a `multinuc` group. Any other is a `span` group over its nucleus, and
its satellite hangs from that nucleus:

    Elaboration(1, Joint(2, 3))      group 4 (span) <- span - 1 <- Elaboration - group 5 (multinuc)
"""

from itertools import count

from lxml import etree

from annotate.formats.article import Article
from inference.discourse.tree import top_down
from inference.schemes import ALL


def write(article: Article) -> bytes:
    assert article.labels
    nodes, scheme = top_down(article.labels.nodes), article.labels.scheme
    # All relations are declared in their usual kind, so that rstWeb offers them and has both kinds.
    uses = [(name, scheme.usual_center(name)) for name in scheme.names]
    uses += [(node.relation, node.center) for node in nodes]
    declared = dict.fromkeys((name, "multinuc" if c == ALL else "rst") for name, c in uses)

    root = etree.Element("rst")
    relations = etree.SubElement(etree.SubElement(root, "header"), "relations")
    for name, kind in declared:
        etree.SubElement(relations, "rel", name=name, type=kind)
    body, ids = etree.SubElement(root, "body"), map(str, count(1))
    elements = {}
    for number, paragraph in enumerate(article.paragraphs, 1):
        elements[number, number] = etree.SubElement(body, "segment", id=next(ids))
        elements[number, number].text = paragraph

    def group(kind: str, children: list[etree._Element], relation: str) -> etree._Element:
        element = etree.SubElement(body, "group", id=next(ids), type=kind)
        for child in children:
            child.attrib.update({"parent": element.attrib["id"], "relname": relation})
        return element

    for node in reversed(nodes):
        children = [elements[child] for child in node.children]
        if node.center == ALL:
            elements[node.span] = group("multinuc", children, node.relation)
            continue
        nucleus = children.pop(node.center - 1)
        if nucleus.get("type") == "multinuc" and (node.relation, "multinuc") in declared:
            nucleus = group("span", [nucleus], "span")  # or the satellite reads as one more nucleus
        children[0].attrib.update({"parent": nucleus.attrib["id"], "relname": node.relation})
        elements[node.span] = group("span", [nucleus], "span")
    etree.indent(root)
    return etree.tostring(root, encoding="utf-8") + b"\n"
