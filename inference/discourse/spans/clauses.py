"""The heavy half of parsing clauses: a text through the encoder, to vectors for each character."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor
from torch.nn.functional import pad

from inference.discourse.decoding.head_scoring import breaks_of
from inference.discourse.spans.characters import Characters
from inference.discourse.spans.features import Leaves
from inference.discourse.trees.segments import Segment
from inference.discourse.trees.tree import Text
from inference.encoder.cache import Cache, recall, remember
from inference.encoder.frozen import Encoder
from inference.encoder.tokens import TOKEN_FLAGS, Tokens, read_texts
from inference.grouping import runs_within
from inference.progress import Progress, silent

CHARACTERS_AT_ONCE = 10_000
WORD_SPACE = re.compile(r"(?<=[^!-~]) | (?=[^!-~])")
# A step's number. With the spaces gone, only what follows tells it from a date or an amount.
STEP = re.compile(r"\A\d{1,2}(?![\d.、)%年月日时点个岁世万亿])")


@dataclass(frozen=True, eq=False)
class Encoding:
    paragraphs: Sequence[str]
    characters: Characters
    vectors: Tensor  # [rows, width + TOKEN_FLAGS], in 16 bits: 1.5 KB a character

    @property
    def width(self) -> int:
        return self.vectors.shape[1] - TOKEN_FLAGS

    def posts(self, segments: Sequence[Segment]) -> list[int]:
        """The row at which each segment starts, and then the number of rows."""
        return [0, *(self.characters.row_at(one.paragraph, one.end) for one in segments)]

    def leaves(self, segments: Sequence[Segment]) -> Leaves:
        """A segment's views are the mean of its characters, the first, and the last."""
        text, posts = self.characters.text, self.posts(segments)
        # A segment of spaces alone is read as the character next to it.
        rows = [(min(start, posts[-1] - 1), max(end, start + 1)) for start, end in pairwise(posts)]
        read = [self.vectors[start:end, : self.width].float() for start, end in rows]
        views = torch.stack(
            [torch.stack([vectors.mean(dim=0), vectors[0], vectors[-1]]) for vectors in read]
        )
        paragraphs = [
            STEP.sub(r"\g<0> ", unicodedata.normalize("NFKC", text[start:end]))
            for start, end in pairwise(self.characters.starts)
        ]
        texts, breaks = (
            ["", *(text[start:end] for start, end in rows)],
            breaks_of(self.paragraphs, segments),
        )
        return Leaves(texts, pad(views, (0, 0, 0, 0, 1, 0)), breaks, paragraphs)


def unspaced(text: Text) -> Text:
    """Without the spaces that a treebank of clauses has between its words."""
    if not text.segments:
        return text
    return Text(
        text.title, [STEP.sub(r"\g<0> ", WORD_SPACE.sub("", one)) for one in text.paragraphs]
    )


@torch.no_grad()
def encode(
    encoder: Encoder,
    paragraphs: Sequence[str],
    depth: float,
    *,
    cache: Cache | None = None,
    progress: Progress = silent,
) -> Encoding:
    """The text needs a character that is not a space."""
    characters, depths = Characters.of(paragraphs), [depth]
    texts = [characters.spelled(rows) for rows in characters.windows()]
    key = ["characters", *encoder.cache_key(progress), depths, texts]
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
