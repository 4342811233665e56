"""Reads an MCDTB file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from lxml.etree import _Element as Element

from annotate.formats.article import Article, Labels
from annotate.formats.files import Source
from annotate.formats.mcdtb.functions import Overrule, derive_functions, is_name
from annotate.formats.names import stem_of
from annotate.formats.splits import split_of
from annotate.formats.text import line_at
from annotate.formats.xml_text import parse_xml, text_of
from annotate.messages import tr
from inference.discourse.trees.tree import Node
from inference.errors import TreeError, WenmaiError
from inference.schemes import Scheme

SPAN = re.compile(r"\s*(\d{1,6})\s*(?:\.\.\.|…)\s*(\d{1,6})\s*")


def read(source: Source, *, with_labels: bool = True, scheme: Scheme) -> Iterator[Article]:
    name, text = source.name, source.text
    root = parse(text)
    article = Article(
        source=name,
        stem=stem_of(name),
        title=text_of(root, "DISCOURSE/@DiscourseTopic").strip(),
        dateline=text_of(root, "DISCOURSE/@Dateline").strip(),
        paragraphs=[text_of(paragraph).strip() for paragraph in root.iterfind("TEXT/P")],
        labels=_labels(root, scheme) if with_labels else None,
        original=text if with_labels else "",
        split=split_of(source.folders),
    )
    article = article.with_current_names().checked()
    if article.labels and (overrules := _overrules(root)):
        article = replace(article, labels=replace(article.labels, functions=overrules))
    yield article


def parse(text: str) -> Element:
    root = parse_xml(text)
    if root.tag not in ("DOC", "doc") or root.find("TEXT/P") is None:
        raise WenmaiError(
            tr("This is not MCDTB XML: it needs a DOC element that holds TEXT and P elements.")
        )
    return root


def node_of(row: Element) -> Node:
    position, center = row.get("ParagraphPosition", ""), row.get("Center", "").strip()
    spans = [SPAN.fullmatch(part) for part in position.split("|")]
    if not all(spans):
        position = position[:40]
        raise TreeError(
            tr("ParagraphPosition is “{position}”, not of the form 1...4|5...5.", position=position)
        ).at(line_at(cast(int, row.sourceline)))
    return Node(
        tuple((int(span[1]), int(span[2])) for span in spans if span),
        row.get("RelationType", "").strip(),
        int(center) if center in ("1", "2", "3") else 0,  # validation explains the 0
    )


def _labels(root: Element, scheme: Scheme) -> Labels | None:
    nodes = [node_of(row) for row in root.iterfind("RELATION/R")]
    topics = [paragraph.get("ParagraphTopic") for paragraph in root.iterfind("TEXT/P")]
    if not nodes and len(topics) > 1:
        return None
    lead, abstract = (
        None if (element := root.find(path)) is None else text_of(element)
        for path in ("DISCOURSE/LEAD", "DISCOURSE/ABSTRACT")
    )
    return Labels(nodes, topics, lead, abstract, scheme=scheme)


def _overrules(root: Element) -> list[Overrule]:
    """The functions of a valid file that do not follow from its tree."""
    rows = {node_of(row): row for row in root.iterfind("RELATION/R")}
    paragraphs = {(at, at): element for at, element in enumerate(root.iterfind("TEXT/P"), 1)}
    derived = derive_functions(list(rows), len(paragraphs))
    elements = paragraphs | {node.span: row for node, row in rows.items()}
    return [
        Overrule(span, function, derived[span])
        for span, element in sorted(elements.items())
        if is_name(function := element.get("Function", "")) and function != derived[span]
    ]
