"""Tells one encoder from another, whatever their folders are called."""

import hashlib
from pathlib import Path

from safetensors import safe_open

DEFAULT_DIGEST = "3dcf4ba3a2404178"  # of DEFAULT_ENCODER
PARTS = "embedding", "layer"  # in the names of its own weights, and not in those of a task's


def digest_weights(folder: Path) -> str:
    """Of the signs in the first row of each matrix, which takes a few milliseconds.

    A copy has the same under other names for its weights, in 16 bits, or without a language
    model on top. Fine-tuning changes it.
    """
    rows = []
    for file in folder.glob("*.safetensors"):
        with safe_open(file, "pt") as weights:
            names = weights.keys()
            slices = (weights.get_slice(n) for n in names if any(part in n for part in PARTS))
            rows += [one[0] for one in slices if len(one.get_shape()) > 1]
    signs = sorted(row.signbit().numpy().tobytes() for row in rows if row.is_floating_point())
    return hashlib.sha256(b"".join(signs)).hexdigest()[:16]
