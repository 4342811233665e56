"""Articles from records of any format, and to the records of a JSON Lines export."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from annotate.formats.article import Article, Labels
from annotate.formats.layout.credits import Credited, find_credits
from annotate.formats.left_out import LeftOut
from annotate.formats.names import safe_stem
from annotate.formats.plain import Layout, lay_out
from annotate.formats.record import Record, listed_texts
from annotate.formats.text import clean_lines
from annotate.messages import tr
from inference.errors import WenmaiError
from inference.schemes import MCDTB, Scheme

OWN_FIELDS = ("title", "dateline", "paragraphs", "name")
LABEL_FIELDS = ("source", "nodes", "topics", "lead", "abstract")
ABOVE = tr("Above the title")


def to_article(
    record: Record, *, with_labels: bool = True, scheme: Scheme = MCDTB
) -> Iterator[Article]:
    layout, credits, left_out = _layout(record)
    has_labels = "nodes" in record.fields
    name = record.string("name")
    yield Article(
        source=record.source,
        stem=safe_stem(name) if name else record.stem,
        title=layout.title,
        dateline=record.string("dateline") or layout.dateline,
        paragraphs=layout.paragraphs,
        labels=(
            Labels.from_dict(record.fields, len(layout.paragraphs), scheme=scheme)
            if with_labels and has_labels
            else None
        ),
        metadata=credits
        | record.metadata(without=OWN_FIELDS + (LABEL_FIELDS if has_labels else ())),
        split=record.split,
        left_out=left_out,
        warnings=record.warnings,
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


def _layout(record: Record) -> tuple[Layout, dict[str, str], list[LeftOut]]:
    """Its parts, the metadata that stood in its text, and what was left out."""
    options = record.file.options
    if isinstance(record.fields.get("paragraphs"), list) and not _has_chosen_column(record):
        texts = listed_texts(record.fields["paragraphs"])
        if texts is None:
            raise WenmaiError(tr("“paragraphs” must be a list of texts."))
        paragraphs = [text.strip() for text in texts if text.strip()]
        return Layout(record.title, "", paragraphs), {}, list(record.left_out)
    if "nodes" in record.fields:  # its tree counts the lines as they stand, bylines too
        found, left_out = Credited(clean_lines(record.text)), list[LeftOut]()
    else:
        lines, left_out = record.prose()
        found = find_credits(lines)
    lines, left_out = found.lines, left_out + found.left_out
    is_title = options.first_line_is_title
    title = record.title or found.title or (record.heading if is_title is not False else "")
    if record.heading in lines[:-1] and is_title is None:
        above = lines[: lines.index(record.heading)]
        if not any("。" in line for line in above):
            lines, left_out = lines[len(above) :], left_out + [LeftOut(s, ABOVE) for s in above]
    text = "\n".join(lines)
    layout = lay_out(text, title=title or None, first_line_is_title=is_title)
    if record.has_heading and not layout.title and is_title is None:
        layout = lay_out(text, first_line_is_title=True)
    return layout, found.metadata, left_out


def _has_chosen_column(record: Record) -> bool:
    """A column named for a whole batch does not concern the lines of a text file in it."""
    return bool(record.file.options.text_column) and not record.is_plain
