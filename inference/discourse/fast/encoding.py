"""The heavy half of parsing: articles through the encoder, to a few vectors per paragraph."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import torch
from torch import Tensor

from inference.cache import Cache, recall, remember
from inference.discourse.config import Config
from inference.discourse.examples import normalise
from inference.discourse.tree import Text
from inference.encoder import Encoder
from inference.grouping import runs_within
from inference.progress import Progress, silent
from inference.tokens import Tokens, read_texts

VIEWS = 3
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


@torch.no_grad()
def encode_all(
    encoder: Encoder,
    articles: Sequence[Text],
    config: Config,
    *,
    cache: Cache | None = None,
    progress: Progress = silent,
) -> list[Encoding]:
    """Paragraphs of like length share a batch, whichever articles they are from."""
    depths = config.depth, config.opening_depth
    distinct = list(dict.fromkeys(depths))
    texts = [[normalise(text) for text in (one.title, *one.paragraphs)] for one in articles]
    keys = [[POOLING, encoder.source, depths, rows] for rows in texts]
    found = {at: kept for at, key in enumerate(keys) if (kept := recall(cache, key)) is not None}
    missing = [at for at in range(len(articles)) if at not in found]
    for group in runs_within(CHARACTERS_AT_ONCE, missing, lambda at: sum(map(len, texts[at]))):
        pooled = (
            _pool(text, tokens)
            for rows in runs_within(
                CHARACTERS_AT_ONCE, [text for at in group for text in texts[at]], len
            )
            for text, tokens in zip(
                rows, read_texts(encoder.load(progress), rows, distinct), strict=True
            )
        )
        for at in group:
            found[at] = torch.stack(list(islice(pooled, len(texts[at])))).half()
            remember(cache, keys[at], found[at])
        progress("encode", len(found), len(articles))
    return [Encoding(rows, found[at]) for at, rows in enumerate(texts)]


def _pool(text: str, tokens: Tokens) -> Tensor:
    states, for_opening = tokens.states[0], tokens.states[-1]
    ends = [at for at, (start, end) in enumerate(tokens.spans) if text[start:end] in CLAUSE_ENDS]
    views = states, for_opening[:OPENING_TOKENS], states[ends] if ends else states[:1]
    return torch.stack([view.sum(dim=0) / max(len(view), 1) for view in views])
