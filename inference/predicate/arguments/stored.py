"""What is kept beside a prediction, so that its arguments can be drafted again."""

from collections.abc import Mapping

import safetensors.numpy

from inference.fingerprints import sentence_digest_of
from inference.predicate.arguments.windows import Array


def to_scoring(vectors: Mapping[str, Array]) -> bytes:
    """Of each sentence, by its text."""
    return safetensors.numpy.save({_key(text): rows for text, rows in vectors.items()})


def vectors_in(scoring: bytes, text: str) -> Array | None:
    return safetensors.numpy.load(scoring).get(_key(text))


def _key(text: str) -> str:
    return str(sentence_digest_of(text))
