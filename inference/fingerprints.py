"""How a model folder records the texts that it learned from, without revealing them."""

import hashlib
import re
import string
import unicodedata
from collections.abc import Container, Iterator, Sequence

# Treebanks spell brackets out, as in -LSB-, and newswire closes with （完）.
NOT_WORDS = re.compile(r"-[lr][rsc]b-|\(完\)\s*$|[\W_]", re.MULTILINE)
TO_FULL_WIDTH = 0xFEE0  # added to an ASCII character
ALPHANUMERIC = string.digits + string.ascii_letters
WIDTHS = [
    {ord(one) + TO_FULL_WIDTH: ord(one) for one in ALPHANUMERIC},
    *(
        {ord(one): ord(one) + TO_FULL_WIDTH for one in characters}
        for characters in (string.digits, ALPHANUMERIC, ALPHANUMERIC + string.punctuation)
    ),
]


def fingerprint_of(paragraphs: Sequence[str]) -> int:
    """Character width, case, spacing, punctuation and paragraph breaks do not count."""
    text = unicodedata.normalize("NFKC", "\n".join(paragraphs)).lower()
    return digest_of(NOT_WORDS.sub("", text) or text)


def digest_of(text: str) -> int:
    """Of a text to the character."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])


def sentence_digest_of(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], signed=True)


def is_among(paragraphs: Sequence[str], trained_on: Container[int]) -> bool:
    return fingerprint_of(paragraphs) in trained_on or any(
        digest in trained_on for digest in _earlier_marks("\n".join(paragraphs))
    )


def is_mostly_among(sentences: Sequence[str], trained_on: Container[int]) -> bool:
    """Judgments share stock sentences, so a few do not count."""
    return 2 * sum(is_among([one], trained_on) for one in sentences) > len(sentences)


def _earlier_marks(text: str) -> Iterator[int]:
    """Earlier folders hold digests of the exact text, so its usual spellings are tried."""
    for spelled in {text, *map(text.translate, WIDTHS)}:
        yield digest_of(spelled)
        yield digest_of("".join(spelled.split()))
        yield sentence_digest_of(spelled)
