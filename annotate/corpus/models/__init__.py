from annotate.corpus.models.imports import Batch, Upload
from annotate.corpus.models.items import Item, ItemStatus, Part, SettledBy
from annotate.corpus.models.predictions import Prediction, StoredScoring
from annotate.corpus.models.texts import LaterDigest, TextVersion

__all__ = [
    "Batch", "Item", "ItemStatus", "LaterDigest", "Part", "Prediction", "SettledBy",
    "StoredScoring", "TextVersion", "Upload",
]  # fmt: skip
