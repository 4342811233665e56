"""Converts between an article and the workflow's view of it."""

from collections.abc import Iterable

from annotate.formats.article import Article, Labels
from annotate.projects.documents import Document, Json
from inference.discourse.decoding import Step
from inference.discourse.tree import Example, Node, Text
from inference.schemes import MCDTB, Scheme

UNTITLED_LENGTH = 30


def to_document(article: Article) -> Document:
    return Document(
        source=article.source,
        stem=article.stem,
        title=article.title or article.paragraphs[0][:UNTITLED_LENGTH],
        size=len(article.paragraphs),
        content={
            "title": article.title,
            "dateline": article.dateline,
            "paragraphs": list(article.paragraphs),
        },
        original=article.original,
        labels=article.labels.to_dict() if article.labels else None,
        metadata=article.metadata,
        part=article.split,
        warnings=article.warnings,
        left_out=article.left_out,
    )


def to_labels(content: Json, data: object, scheme: Scheme = MCDTB) -> Labels:
    return Labels.from_dict(data, len(content["paragraphs"]), scheme=scheme)


def to_article(document: Document, scheme: Scheme = MCDTB) -> Article:
    return Article(
        source=document.source,
        stem=document.stem,
        original=document.original,
        labels=to_labels(document.content, document.labels, scheme) if document.labels else None,
        metadata=document.metadata,
        **document.content,
    )


def to_text(content: Json) -> Text:
    return Text(content["title"], content["paragraphs"])


def to_example(document: Document, scheme: Scheme = MCDTB) -> Example:
    content = document.content
    nodes = to_labels(content, document.labels, scheme).nodes
    return Example(content["title"], content["paragraphs"], nodes)


def to_result(nodes: Iterable[Node], trace: Iterable[Step]) -> Json:
    return {"nodes": [n.to_dict() for n in nodes], "trace": [step.to_dict() for step in trace]}
