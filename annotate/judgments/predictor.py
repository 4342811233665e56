"""A tagger, as the workflow calls it."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from annotate.projects.documents import Json
from annotate.projects.kinds import Predicted
from inference import load_tagger
from inference.predicate.scoring import Scores
from inference.predicate.units import Example
from inference.progress import Progress


class HeadPredictor:
    def __init__(self, model: Path) -> None:
        self._tagger = load_tagger(model)

    def predict(self, contents: Sequence[Json], *, progress: Progress) -> list[Predicted]:
        texts = [text for content in contents for text in _texts(content)]
        rows = map(self._row, texts, self._tagger.score(texts, progress=progress))
        return [Predicted({"sentences": list(islice(rows, len(c["sentences"])))}) for c in contents]

    def has_seen(self, content: Json) -> bool:
        """Most of it. Judgments share stock sentences, so a few do not count."""
        seen = [Example(t, []).fingerprint in self._tagger.trained_on for t in _texts(content)]
        return 2 * sum(seen) > len(seen)

    def _row(self, text: str, scores: Scores) -> Json:
        split, whole = (
            self._tagger.decode(text, scores, split=split).to_dict(explain=True)
            for split in (True, False)
        )
        boundaries = {key: split[key] for key in ("starts", "ends")}
        return boundaries | {"split": _reading(split), "whole": _reading(whole)}


def _texts(content: Json) -> list[str]:
    return [sentence["text"] for sentence in content["sentences"]]


def _reading(tagging: Json) -> Json:
    return {"units": tagging["units"], "candidates": tagging["candidates"]}
