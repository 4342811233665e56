from annotate.corpus.models.imports import Addition, Batch, Omissions, Upload
from annotate.corpus.models.items import Item, ItemStatus, Part, SettledBy
from annotate.corpus.models.predictions import Prediction, StoredScoring, Weighing
from annotate.corpus.models.sketches import Sketch
from annotate.corpus.models.texts import LaterDigest, TextVersion

__all__ = [
    "Addition", "Batch", "Item", "ItemStatus", "LaterDigest", "Omissions", "Part", "Prediction",
    "SettledBy", "Sketch", "StoredScoring", "TextVersion", "Upload", "Weighing",
]  # fmt: skip
