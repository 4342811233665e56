"""Reads an rs3 or rs4 file. The file is kept, for what a tree does not hold."""

import re
from collections.abc import Iterator

from annotate.formats.files import Source
from annotate.formats.rs3.rsttool import well_formed_text
from annotate.formats.rs3.structure import SHOWN, Structure, name_of, place_of
from annotate.formats.trees.segmented import NO_TEXT, Segmented, shifted
from annotate.formats.xml_text import DECLARATION
from annotate.messages import tr
from inference.discourse.trees.tree import show
from inference.errors import Message, WenmaiError
from inference.messages import listed

HEADLINE = re.compile(r"[^。]{0,199}[^。，,；;、.]|[^。]{1,79}\.")


def read(source: Source) -> Iterator[Segmented]:
    structure = Structure(text := well_formed_text(source))
    for segment, words in zip(structure.segments, structure.texts, strict=True):
        if not words.strip():
            raise WenmaiError(NO_TEXT).at(place_of(segment))
    title, texts, nodes = "", structure.texts, structure.nodes
    if _has_headline(structure, is_asked=source.options.first_line_is_title):
        title, texts, nodes = texts[0].strip(), texts[1:], shifted(nodes, -1)
    yield Segmented(
        texts,
        nodes if nodes or len(texts) == 1 else None,
        title=title,
        declarations=list(structure.declarations),
        original=DECLARATION.sub("", text).lstrip(),
        warnings=list(_unsupported(structure)),
    )


def _has_headline(structure: Structure, *, is_asked: bool | None) -> bool:
    """Whether all but its first segment are one tree, as in the Potsdam Commentary Corpus."""
    spans, last = {node.span for node in structure.nodes}, len(structure.texts)
    if (2, last) not in spans or (1, last) in spans or structure.schemas:
        return False
    looks_so = bool(HEADLINE.fullmatch(structure.texts[0].strip()))
    return looks_so if is_asked is None else is_asked


def _unsupported(structure: Structure) -> Iterator[Message]:
    """What a tree cannot hold."""
    if structure.lone:
        yield tr(
            "Multinuc groups with only one child are no nodes (groups: {count}; first: {place}).",
            count=len(structure.lone),
            place=place_of(structure.lone[0]),
        )
    for node, names in structure.mixed.items():
        yield tr(
            "The children of the list over segments {span} have different relations ({names}). It "
            "is shown as {relation}, and written to rs3 as it came unless it is edited.",
            span=show(node.span),
            names=listed(dict.fromkeys(names)),
            relation=node.relation,
        )
    for group, (span, parts) in structure.schemas.items():
        yield tr(
            "The schema over segments {span} ({place}; parts: {parts}) is no relation. Its parts, "
            "and whatever it is linked to, are left unjoined.",
            span=show(span),
            place=place_of(group),
            parts=listed(dict.fromkeys(name_of(one, "relname")[:SHOWN] for one in parts[:20])),
        )
