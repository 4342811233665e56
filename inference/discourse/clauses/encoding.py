"""The heavy half of parsing: a text through the encoder, to vectors for each character."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from inference.cache import Cache, recall, remember
from inference.discourse.clauses.characters import Characters
from inference.discourse.clauses.config import ClauseConfig
from inference.encoder import Encoder
from inference.grouping import runs_within
from inference.progress import Progress, silent
from inference.tokens import TOKEN_FLAGS, Tokens, read_texts

CHARACTERS_AT_ONCE = 10_000


@dataclass(frozen=True, eq=False)
class Encoding:
    paragraphs: Sequence[str]
    characters: Characters
    vectors: Tensor  # [rows, width + TOKEN_FLAGS], in 16 bits: 1.5 KB a character

    @property
    def width(self) -> int:
        return self.vectors.shape[1] - TOKEN_FLAGS


@torch.no_grad()
def encode(
    encoder: Encoder,
    paragraphs: Sequence[str],
    config: ClauseConfig,
    *,
    cache: Cache | None = None,
    progress: Progress = silent,
) -> Encoding:
    """The text needs a character that is not a space."""
    characters, depths = Characters.of(paragraphs), [config.depth]
    texts = [characters.spelled(rows) for rows in characters.windows()]
    key = ["characters", encoder.source, depths, texts]
    if (vectors := recall(cache, key)) is None:
        loaded = encoder.load(progress)
        vectors = torch.cat(
            [
                _rows(text, tokens)
                for group in runs_within(CHARACTERS_AT_ONCE, texts, len)
                for text, tokens in zip(group, read_texts(loaded, group, depths), strict=True)
            ]
        )
        remember(cache, key, vectors)
    return Encoding(paragraphs, characters, vectors)


def _rows(text: str, tokens: Tokens) -> Tensor:
    kept = [at for at, character in enumerate(text) if character != " "]
    return tokens.by_character(len(text))[kept].half()
