"""Opens a stored scoring, whichever release wrote it. Needs no torch."""

import safetensors.numpy

from inference.discourse.decoding.head_scoring import HeadScoring
from inference.discourse.decoding.scoring import Scoring
from inference.folders.earlier.scorings import read_earlier


def read_scoring(data: bytes) -> Scoring:
    arrays = safetensors.numpy.load(data)
    return HeadScoring.from_arrays(arrays) if "format" in arrays else read_earlier(arrays)
