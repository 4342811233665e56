"""The heavy half of parsing paragraphs: articles through the encoder, to a few vectors for each."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from torch import Tensor

from inference.discourse.decoding.head_scoring import PARAGRAPH
from inference.discourse.spans.features import Leaves
from inference.discourse.trees.tree import Text
from inference.encoder.cache import Cache, recall, remember
from inference.encoder.frozen import Encoder
from inference.encoder.tokens import Tokens, read_texts
from inference.grouping import runs_within
from inference.progress import Progress, silent

OPENING_TOKENS = 12
CLAUSE_ENDS = ",。;:"  # after `normalise`
POOLING = "mean+opening+clauses"  # part of the cache key: rename it when `_pool` changes
CHARACTERS_AT_ONCE = 20_000  # their vectors take 6 KB each until they are pooled


@dataclass(frozen=True)
class Encoding:
    """Row 0 is the title, and row p is paragraph p."""

    texts: Sequence[str]
    # [rows, VIEWS, width]: the mean of all tokens, of the opening ones, and of the clause ends
    vectors: Tensor

    def leaves(self) -> Leaves:
        breaks = np.full(len(self.texts), PARAGRAPH, np.int8)
        return Leaves(self.texts, self.vectors, breaks, self.texts[1:])


def normalise(text: str) -> str:
    """Hide what sets MCDTB's newswire apart: １９９８ and the closing （完）."""
    return unicodedata.normalize("NFKC", text).lower().strip().removesuffix("(完)")


def encode_all(
    encoder: Encoder,
    articles: Sequence[Text],
    depths: Sequence[float],
    *,
    cache: Cache | None = None,
    progress: Progress = silent,
) -> list[Encoding]:
    """Each paragraph is read alone. A second depth is for the opening tokens."""
    distinct = list(dict.fromkeys(depths))

    def read(some: list[list[str]]) -> Iterable[Tensor]:
        pooled = (
            _pool(text, tokens)
            for rows in runs_within(
                CHARACTERS_AT_ONCE, [text for paragraphs in some for text in paragraphs], len
            )
            for text, tokens in zip(
                rows, read_texts(encoder.load(progress), rows, distinct), strict=True
            )
        )
        return [torch.stack(list(islice(pooled, len(paragraphs)))) for paragraphs in some]

    texts = [[normalise(text) for text in (one.title, *one.paragraphs)] for one in articles]
    key = [POOLING, *encoder.cache_key(progress), distinct]
    return list(map(Encoding, texts, read_cached(texts, read, key, cache, progress)))


@torch.no_grad()
def read_cached(
    articles: Sequence[list[str]],
    read: Callable[[list[list[str]]], Iterable[Tensor]],
    key: Sequence[object],
    cache: Cache | None,
    progress: Progress,
) -> list[Tensor]:
    """Each article's vectors in 16 bits. Those that the cache lacks are read many at a time."""
    found = [recall(cache, [*key, texts]) for texts in articles]
    missing = [at for at, kept in enumerate(found) if kept is None]
    done = len(articles) - len(missing)
    for group in runs_within(CHARACTERS_AT_ONCE, missing, lambda at: sum(map(len, articles[at]))):
        for at, vectors in zip(group, read([articles[at] for at in group]), strict=True):
            found[at] = vectors.half()
            remember(cache, [*key, articles[at]], vectors.half())
        progress("encode", done := done + len(group), len(articles))
    return [vectors for vectors in found if vectors is not None]


def _pool(text: str, tokens: Tokens) -> Tensor:
    states, for_opening = tokens.states[0], tokens.states[-1]
    ends = [at for at, (start, end) in enumerate(tokens.spans) if text[start:end] in CLAUSE_ENDS]
    views = states, for_opening[:OPENING_TOKENS], states[ends] if ends else states[:1]
    return torch.stack([view.sum(dim=0) / max(len(view), 1) for view in views])
