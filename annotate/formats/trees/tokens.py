"""Reads the segments of DISRPT's .tok and .conllu files: a token a line, in CoNLL-U's columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from annotate.formats.files import Refusal, Source
from annotate.formats.text import check_parts, line_at
from annotate.formats.trees.segmented import Segmented
from annotate.messages import tr
from inference.errors import UNPRINTABLE, Message, WenmaiError

NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[ _]id\s*=(.*))?\s*")
NEW_PARAGRAPH = re.compile(r"#\s*newpar(?:[ _]id\b.*)?\s*")
ID = re.compile(r"\d+([-.]\d+)?")
BEGINS = {"BeginSeg=Yes", "Seg=B-seg", "Seg=B-Seg"}  # until 2023, and since
HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")
MAX_NAME = 200


class _Token(NamedTuple):
    form: str
    is_spaced: bool  # from the next


@dataclass
class _Document:
    name: str
    tokens: list[_Token] = field(default_factory=list)
    starts: set[int] = field(default_factory=set)  # of its segments
    paragraphs: set[int] = field(default_factory=set)
    fault: WenmaiError | None = None


def read(source: Source) -> Iterator[Segmented | Refusal]:
    documents = [one for one in _documents(source) if one.tokens or one.fault]
    if not documents:
        raise WenmaiError(tr("The file holds no text."))
    for number, document in enumerate(documents, 1):
        name = document.name or (str(number) if len(documents) > 1 else "")
        if not document.fault and (reason := _objection(document)):
            document.fault = WenmaiError(reason)
        if document.fault:
            yield Refusal(source.name, document.fault.at(name) if name else document.fault)
        else:
            yield _segmented(document, name)


def _documents(source: Source) -> Iterator[_Document]:
    check_parts(max(map(source.text.count, "\r\n")))
    document = _Document("")
    for number, line in enumerate(source.lines(), 1):
        cells, at = line.rstrip().split("\t"), len(document.tokens)
        if opening := NEW_DOCUMENT.fullmatch(line):
            yield document
            document = _Document(UNPRINTABLE.sub(" ", (opening[1] or "").strip()[:MAX_NAME]))
        elif NEW_PARAGRAPH.fullmatch(line):
            document.paragraphs.add(at)
        elif not line.strip() or line.startswith("#"):
            continue
        elif len(cells) != 10 or not (kind := ID.fullmatch(cells[0])) or not cells[1].strip():
            reason = tr("A token's line needs ten columns with tabs between them.")
            document.fault = document.fault or WenmaiError(reason).at(line_at(number))
        else:
            marks = set(cells[9].split("|"))
            if marks & BEGINS:
                document.starts.add(at)
            if not kind[1]:  # a contraction and an empty node are no words of their own
                document.tokens.append(_Token(cells[1], "SpaceAfter=No" not in marks))
    yield document


def _objection(document: _Document) -> Message | None:
    if not any(token.form.strip("_") for token in document.tokens):
        return tr("Its words are replaced by underscores. Restore them with DISRPT's script first.")
    if not document.starts:
        return tr("It marks no segments: no token has BeginSeg=Yes or Seg=B-seg.")
    return None


def _segmented(document: _Document, name: str) -> Segmented:
    """Words keep a space between them, as in GCDT. Tokens that are only characters do not."""
    tokens = document.tokens
    chinese = [token.form for token in tokens if HAN.search(token.form)]
    has_words = not chinese or any(len(form) > 1 for form in chinese)
    starts = sorted(at for at in {0, *document.starts} if at < len(tokens))
    texts = [
        _join(tokens[start:end], has_words=has_words)
        for start, end in pairwise([*starts, len(tokens)])
    ]
    breaks = [index for index, at in enumerate(starts) if index and at in document.paragraphs]
    return Segmented(texts, name=name, breaks=breaks)


def _join(tokens: Sequence[_Token], *, has_words: bool) -> str:
    pieces = [tokens[0].form]
    for before, token in pairwise(tokens):
        meeting = before.form[-1] + token.form[0]
        is_spaced = before.is_spaced and (has_words or (meeting.isascii() and meeting.isalnum()))
        pieces.append(" " * is_spaced + token.form)
    return "".join(pieces)
