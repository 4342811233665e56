"""Articles as JSON Lines: {"title", "paragraphs"} or {"text"}, one article a line."""

import io
import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from annotate.formats.article import Article, Labels
from annotate.formats.files import Refusal
from annotate.formats.names import safe_stem, stem_of
from annotate.formats.plain import Layout, lay_out
from inference.errors import WenmaiError


def read(name: str, text: str, *, with_labels: bool = True) -> Iterator[Article | Refusal]:
    # Not splitlines(): U+2028 may stand unescaped inside a JSON string.
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                yield _article(name, number, _record(line), with_labels=with_labels).checked()
            except WenmaiError as error:
                yield Refusal(name, error.at(f"Line {number}", f"第 {number} 行"))


def write(article: Article) -> bytes:
    assert article.labels
    record = {
        "source": article.source,
        "name": article.stem,
        "title": article.title,
        "dateline": article.dateline,
        "paragraphs": article.paragraphs,
        "nodes": article.labels.to_dict()["nodes"],
        **asdict(article.labels.summarise(article.paragraphs)),
    }
    return json.dumps(record, ensure_ascii=False).encode() + b"\n"


def _record(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line.strip())
    except (ValueError, RecursionError) as error:
        cause = str(error).replace("line 1 column", "column")
        raise WenmaiError(
            f"It is not valid JSON ({cause}). Each line must be one whole object.",
            f"不是有效的 JSON（{cause}）。每行必须是一个完整的对象。",
        ) from None
    if not isinstance(record, dict):
        raise WenmaiError("It must be a JSON object.", "必须是 JSON 对象。")
    return record


def _article(name: str, number: int, record: dict[str, Any], *, with_labels: bool) -> Article:
    title = _text(record, "title")
    match record:
        case {"paragraphs": [*texts]} if all(isinstance(text, str) for text in texts):
            layout = Layout(title, "", [text.strip() for text in texts if text.strip()])
        case {"text": str(text)}:
            layout = lay_out(text, title=title or None)
        case _:
            raise WenmaiError(
                "It needs “paragraphs” (a list of texts) or “text”.",
                "需要“paragraphs”（文本列表）或“text”字段。",
            )
    has_labels = with_labels and "nodes" in record
    return Article(
        source=f"{name}:{number}",
        stem=safe_stem(_text(record, "name") or f"{stem_of(name)}-{number}"),
        title=layout.title,
        dateline=_text(record, "dateline") or layout.dateline,
        paragraphs=layout.paragraphs,
        labels=Labels.from_dict(record, len(layout.paragraphs)) if has_labels else None,
    )


def _text(record: dict[str, Any], key: str) -> str:
    value = record.get(key)
    if not isinstance(value, str | None):
        raise WenmaiError(f"“{key}” must be text.", f"“{key}”必须是文本。")
    return (value or "").strip()
