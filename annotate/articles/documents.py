"""Converts between an article and the workflow's view of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from annotate.articles.summaries import stated
from annotate.formats.article import Article, Labels, Suggested, segment_fields, segments_in
from annotate.projects.documents import Document, Json
from inference.discourse.config import unit_of
from inference.discourse.decoding.steps import Step
from inference.discourse.trees.segments import Segment
from inference.discourse.trees.tree import Example, Node, Text
from inference.schemes import Scheme

UNTITLED_LENGTH = 30


def is_segmented(options: Json) -> bool:
    """Whether a project with these options has trees below the paragraph."""
    return unit_of(options) != "paragraph"


def to_document(article: Article) -> Document:
    """Its identity leaves out the segments, so another segmentation is a duplicate."""
    text = {
        "title": article.title,
        "dateline": article.dateline,
        "paragraphs": list(article.paragraphs),
    }
    return Document(
        source=article.source,
        stem=article.stem,
        title=article.title or article.paragraphs[0][:UNTITLED_LENGTH],
        size=len(article.paragraphs),
        content=text | segment_fields(article.segments),
        identity=text,
        original=article.original,
        labels=article.labels.to_dict() if article.labels else None,
        is_unfinished=article.is_unfinished,
        metadata=article.metadata,
        part=article.split,
        warnings=article.warnings,
        left_out=article.left_out,
    )


def to_labels(content: Json, data: object, scheme: Scheme) -> Labels:
    """Labels that have no segments count the content's, if it has any."""
    paragraphs = content["paragraphs"]
    segments = segments_in(data, paragraphs) or segments_in(content, paragraphs)
    labels = Labels.from_dict(data, len(paragraphs), scheme=scheme, segments=segments)
    if segments or not isinstance(data, dict) or data.get("suggested") is None:
        return labels
    return replace(labels, suggested=Suggested.from_dict(data["suggested"], len(paragraphs)))


def to_article(document: Document, scheme: Scheme) -> Article:
    content: Json = document.content | {"segments": to_text(document.content).segments}
    return Article(
        source=document.source,
        stem=document.stem,
        original=document.original,
        labels=to_labels(document.content, document.labels, scheme) if document.labels else None,
        metadata=document.metadata,
        **content,
    )


def to_text(content: Json) -> Text:
    paragraphs = content["paragraphs"]
    return Text(content["title"], paragraphs, segments=segments_in(content, paragraphs))


def to_example(document: Document, scheme: Scheme) -> Example:
    content = document.content
    labels = to_labels(content, document.labels, scheme)
    *topics, _, _ = stated((document.labels or {}) | labels.to_dict())
    text = content["title"], content["paragraphs"]
    return Example(
        *text, labels.nodes, segments=labels.segments, topics=topics if any(topics) else ()
    )


def to_result(
    nodes: Iterable[Node], trace: Iterable[Step], segments: Sequence[Segment] | None = None
) -> Json:
    return {
        **segment_fields(segments),
        "nodes": [n.to_dict() for n in nodes],
        "trace": [step.to_dict() for step in trace],
    }
