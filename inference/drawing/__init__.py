"""Parses and taggings as HTML, for notebooks. Needs no torch, no script and no style sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from inference.drawing.heads import tagging_html
from inference.drawing.trees import parse_html
from inference.errors import WenmaiError
from inference.messages import tr
from inference.schemes import Scheme

__all__ = ["Drawing", "draw"]


@dataclass(frozen=True)
class Drawing:
    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return self.html


def draw(record: Mapping[str, Any], *, scheme: Scheme | None = None) -> Drawing:
    """Draw a parse or a tagging from its JSON, as `wenmai parse` or `wenmai heads` writes it.

    `scheme` gives the labels their colours and Chinese names. By default it is the built-in one
    that has them all, if there is one.
    """
    match record:
        case {"paragraphs": [_, *_] as paragraphs, "nodes": [*_]} if all(
            isinstance(paragraph, str) for paragraph in paragraphs
        ):
            return Drawing(parse_html(record, scheme))
        case {"text": str(), "units": [*_]}:
            return Drawing(tagging_html(record, scheme))
    raise WenmaiError(
        tr(
            "Only a parse, with “paragraphs” and “nodes”, or a tagging, with “text” and “units”, "
            "can be drawn."
        )
    )
