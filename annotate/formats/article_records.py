"""Articles from records of any format, and to the records of a JSON Lines export."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from annotate.formats.article import Article, Labels, segment_fields, segments_in
from annotate.formats.layout.credits import Credited, find_credits
from annotate.formats.left_out import LeftOut
from annotate.formats.names import safe_stem
from annotate.formats.plain import Layout, lay_out
from annotate.formats.record import Record, listed_texts, nested_keys, other_keys
from annotate.formats.text import clean_lines
from annotate.messages import tr
from inference.discourse.spans.characters import check_text
from inference.discourse.trees.segments import Segment, Unit, cut
from inference.errors import WenmaiError
from inference.schemes import Scheme

KNOWN_FIELDS = ("title", "dateline", "paragraphs", "name")
LABEL_FIELDS = ("source", "nodes", "topics", "lead", "abstract", "functions")
NODE_KEYS = ("children", "relation", "center", "confidence", "ranking", "disagreement")
KEPT_FIELDS = {"dateline", "name"}  # a parse has no place for them
ABOVE = tr("Above the title")


def to_article(
    record: Record, *, with_labels: bool = True, scheme: Scheme, unit: Unit = "paragraph"
) -> Iterator[Article]:
    has_labels = "nodes" in record.fields
    has_segments = unit != "paragraph" and record.fields.get("segments") is not None
    layout, credits, left_out = _exact_layout(record) if has_segments else _layout(record)
    if unit != "paragraph":
        if not (has_labels or record.title or record.file.options.first_line_is_title):
            # In RST a heading is a leaf like any other.
            layout = Layout("", "", [*filter(None, layout[:2]), *layout.paragraphs])
        check_text(layout.paragraphs)
    segments = segments_in(record.fields, layout.paragraphs) if has_segments else None
    labels = None
    if with_labels and has_labels:
        labels = _labels(record, layout.paragraphs, segments, scheme, unit)
    known = KNOWN_FIELDS + (LABEL_FIELDS if has_labels else ()) + ("segments",) * has_segments
    name = record.string("name")
    article = Article(
        source=record.source,
        stem=safe_stem(name) if name else record.stem,
        title=layout.title,
        dateline=record.string("dateline") or layout.dateline,
        paragraphs=layout.paragraphs,
        segments=segments,
        labels=labels,
        metadata=credits | record.metadata(without=known),
        fields=record.other_fields(without=set(known) - KEPT_FIELDS),
        split=record.split,
        left_out=left_out,
        warnings=record.warnings,
    )
    article = article.with_current_names().checked(complete=not segments)
    if labels:
        unread = nested_keys(record.fields, (*known, "trace"))
        unread += other_keys(record.fields["nodes"], NODE_KEYS, "nodes")
        article = replace(article, warnings=[*article.warnings, *record.report_unread(unread)])
    yield article


def _labels(
    record: Record,
    paragraphs: Sequence[str],
    segments: list[Segment] | None,
    scheme: Scheme,
    unit: Unit,
) -> Labels:
    fields = record.fields
    if unit == "paragraph" and has_segment_list(fields):
        raise WenmaiError(
            tr("Its tree counts segments. Import it into a project of sentences or clauses.")
        )
    if unit != "paragraph" and not segments:  # a tree of paragraphs: each is one segment
        segments = cut(paragraphs, ([] for _ in paragraphs))
    return Labels.from_dict(fields, len(paragraphs), scheme=scheme, segments=segments)


def has_segment_list(fields: dict[str, Any]) -> bool:
    """Other programs use the name “segments” for other things."""
    match fields:
        case {"segments": [{"paragraph": _, "start": _, "end": _}, *_]}:
            return True
    return False


def to_fields(article: Article) -> dict[str, Any]:
    assert article.labels
    fields = {
        "source": article.source,
        "name": article.stem,
        "title": article.title,
        "dateline": article.dateline,
        "paragraphs": article.paragraphs,
        **segment_fields(article.labels.segments),
        "nodes": article.labels.to_dict()["nodes"],
    }
    if not article.labels.segments:
        fields |= asdict(article.labels.summarise(article.paragraphs))
        if overruled := article.labels.overruled:
            fields["functions"] = [one.to_dict() for one in overruled]
    return fields | {"metadata": article.metadata} if article.metadata else fields


def _exact_layout(record: Record) -> tuple[Layout, dict[str, str], list[LeftOut]]:
    """Offsets count the characters as they stand, so nothing is stripped or taken for a title."""
    paragraphs = listed_texts(record.fields.get("paragraphs"))
    if paragraphs is None:
        paragraphs = [line for line in record.text.splitlines() if line.strip()]
    for number, paragraph in enumerate(paragraphs, 1):
        if not paragraph.strip():
            raise WenmaiError(tr("Paragraph {number} holds no text.", number=number))
    return Layout(record.title, "", paragraphs), {}, list(record.left_out)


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
