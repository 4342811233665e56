"""Articles from records of any format, and to the records of a JSON Lines export."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from annotate.formats.article import Article, Labels
from annotate.formats.names import safe_stem
from annotate.formats.plain import Layout, lay_out
from annotate.formats.record import Record
from inference.errors import WenmaiError

OWN_FIELDS = ("title", "dateline", "paragraphs", "name")
LABEL_FIELDS = ("source", "nodes", "topics", "lead", "abstract")


def to_article(record: Record, *, with_labels: bool = True) -> Iterator[Article]:
    layout = _layout(record)
    has_labels = "nodes" in record.fields
    name = record.string("name")
    yield Article(
        source=record.source,
        stem=safe_stem(name) if name else record.stem,
        title=layout.title,
        dateline=record.string("dateline") or layout.dateline,
        paragraphs=layout.paragraphs,
        labels=(
            Labels.from_dict(record.fields, len(layout.paragraphs))
            if with_labels and has_labels
            else None
        ),
        metadata=record.metadata(without=OWN_FIELDS + (LABEL_FIELDS if has_labels else ())),
        split=record.split,
        left_out=record.left_out,
    ).checked()


def to_fields(article: Article) -> dict[str, Any]:
    assert article.labels
    fields = {
        "source": article.source,
        "name": article.stem,
        "title": article.title,
        "dateline": article.dateline,
        "paragraphs": article.paragraphs,
        "nodes": article.labels.to_dict()["nodes"],
        **asdict(article.labels.summarise(article.paragraphs)),
    }
    return fields | {"metadata": article.metadata} if article.metadata else fields


def _layout(record: Record) -> Layout:
    options = record.file.options
    match record.fields:
        case {"paragraphs": [*texts]} if not options.text_column:
            if not all(isinstance(text, str) for text in texts):
                raise WenmaiError(
                    "“paragraphs” must be a list of texts.", "“paragraphs”必须是文本列表。"
                )
            return Layout(record.title, "", [text.strip() for text in texts if text.strip()])
    is_title = options.first_line_is_title
    layout = lay_out(record.text, title=record.title or None, first_line_is_title=is_title)
    if record.has_heading and not layout.title and is_title is None:
        return lay_out(record.text, first_line_is_title=True)
    return layout
