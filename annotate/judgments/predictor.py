"""A tagger, as the workflow calls it."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from annotate.judgments.labels import texts_of
from annotate.projects.documents import Json
from annotate.projects.rules import Predicted
from inference import load_tagger
from inference.fingerprints import is_mostly_among
from inference.predicate.patterns import pattern_by_form, settle_pattern
from inference.predicate.scoring import Scores
from inference.progress import Progress
from inference.schemes import Scheme


class HeadPredictor:
    def __init__(self, model: Path, scheme: Scheme) -> None:
        self._tagger, self._scheme = load_tagger(model), scheme

    def predict(self, contents: Sequence[Json], *, progress: Progress) -> list[Predicted]:
        texts = [text for content in contents for text in texts_of(content)]
        rows = map(self._row, texts, self._tagger.score(texts, progress=progress))
        return [Predicted({"sentences": list(islice(rows, len(c["sentences"])))}) for c in contents]

    def has_seen(self, content: Json) -> bool:
        return is_mostly_among(texts_of(content), self._tagger.trained_on)

    def _row(self, text: str, scores: Scores) -> Json:
        split, whole = (
            self._tagger.decode(text, scores, split=split).to_dict(explain=True)
            for split in (True, False)
        )
        boundaries = {key: split[key] for key in ("starts", "ends")}
        return boundaries | {"split": self._reading(split), "whole": self._reading(whole)}

    def _reading(self, tagging: Json) -> Json:
        """In the project's patterns. For one that it lacks, the head's form decides."""
        scheme = self._scheme
        for found in (*tagging["units"], *tagging["candidates"]):
            if "pattern" in found:
                word = tagging["text"][slice(*found.get("head", found.get("span")))]
                guess = scheme.current(found["pattern"]) or pattern_by_form(word, scheme=scheme)
                found["pattern"] = settle_pattern(word, guess, scheme=scheme)
        return {"units": tagging["units"], "candidates": tagging["candidates"]}
