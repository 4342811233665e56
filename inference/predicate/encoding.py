"""The heavy half of tagging: sentences through the encoder, to one vector per character."""

from collections.abc import Sequence

from torch import Tensor

from inference.encoder.cache import Cache, recall, remember
from inference.encoder.frozen import Encoder
from inference.progress import Progress, silent

TEXTS_AT_ONCE = 128


def encode(
    encoder: Encoder,
    texts: Sequence[str],
    *,
    depth: float,
    cache: Cache | None = None,
    progress: Progress = silent,
) -> dict[str, Tensor]:
    """Each text's [characters, width + 2]; see `Encoder.encode_characters`."""
    keys = {text: ["characters", *encoder.cache_key(progress), depth, text] for text in texts}
    found = {text: kept for text, key in keys.items() if (kept := recall(cache, key)) is not None}
    missing = sorted((text for text in keys if text not in found), key=len)
    for at in range(0, len(missing), TEXTS_AT_ONCE):
        encoder.load(progress)
        batch = missing[at : at + TEXTS_AT_ONCE]
        for text, vectors in zip(batch, encoder.encode_characters(batch, depth=depth), strict=True):
            found[text] = vectors.half()
            remember(cache, keys[text], found[text])
        progress("encode", len(found), len(keys))
    return found
