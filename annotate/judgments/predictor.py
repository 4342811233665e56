"""A tagger, as the workflow calls it."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path

from annotate.formats.files import Refusal
from annotate.formats.judgments.reader import to_judgments
from annotate.formats.record import Record
from annotate.judgments.labels import texts_of
from annotate.judgments.lines import sentence_lines
from annotate.projects.documents import Json
from annotate.projects.rules import Predicted
from inference import load_tagger
from inference.fingerprints import is_mostly_among
from inference.predicate.arguments.stored import to_scoring
from inference.predicate.patterns import pattern_by_form, settle_pattern
from inference.predicate.scoring import Scores
from inference.progress import Progress
from inference.schemes import Scheme


class HeadPredictor:
    def __init__(self, model: Path, scheme: Scheme, *, split_units: bool = True) -> None:
        self._split_units = split_units
        self._tagger, self._scheme = load_tagger(model), scheme
        if drafter := self._tagger.drafter:  # the project may take up its other roles later
            self._tagger.drafter = drafter.named_as_in(scheme, keep_others=True)

    def predict(self, contents: Sequence[Json], *, progress: Progress) -> list[Predicted]:
        texts = [text for content in contents for text in texts_of(content)]
        scores = self._tagger.score(texts, progress=progress)
        split, whole = (self._tag(texts, scores, split=split) for split in (True, False))
        rows, by_text = map(self._row, split, whole), dict(zip(texts, scores, strict=True))
        return [
            Predicted(
                {"sentences": list(islice(rows, len(content["sentences"])))},
                self._scoring({text: by_text[text] for text in texts_of(content)}),
            )
            for content in contents
        ]

    def label(self, record: Record, *, progress: Progress) -> Json:
        judgments = []
        for judgment in to_judgments([record], with_labels=False, scheme=self._scheme):
            if isinstance(judgment, Refusal):
                raise judgment.error
            judgments.append(judgment)
        lines = [line for _, line in sentence_lines(judgments)]
        texts = [line["text"] for line in lines]
        scores = self._tagger.score(texts, progress=progress)
        for line, tagging in zip(
            lines, self._tag(texts, scores, split=self._split_units), strict=True
        ):
            line["units"] = list(map(self._in_own_roles, self._reading(tagging)["units"]))
        return {"sentences": lines}

    def has_seen(self, content: Json) -> bool:
        return is_mostly_among(texts_of(content), self._tagger.trained_on)

    def _tag(self, texts: list[str], scores: list[Scores], *, split: bool) -> list[Json]:
        tagger = self._tagger
        taggings = [tagger.decode(*pair, split=split) for pair in zip(texts, scores, strict=True)]
        return [one.to_dict(explain=True) for one in tagger.add_arguments(taggings, scores)]

    def _scoring(self, scores: Mapping[str, Scores]) -> bytes | None:
        vectors = {text: one.vectors for text, one in scores.items() if one.vectors is not None}
        return to_scoring(vectors) if vectors and self._scheme.roles else None

    def _in_own_roles(self, unit: Json) -> Json:
        roles = self._scheme.role_names
        if (arguments := unit.pop("arguments", None)) is not None and roles:
            unit["arguments"] = [one for one in arguments if one["role"] in roles]
        return unit

    def _row(self, split: Json, whole: Json) -> Json:
        boundaries = {key: split[key] for key in ("starts", "ends")}
        return boundaries | {"split": self._reading(split), "whole": self._reading(whole)}

    def _reading(self, tagging: Json) -> Json:
        """In the project's labels. For a pattern that it lacks, the head's form decides."""
        scheme = self._scheme
        for found in (*tagging["units"], *tagging["candidates"]):
            if "pattern" in found:
                word = tagging["text"][slice(*found.get("head", found.get("span")))]
                guess = scheme.current(found["pattern"]) or pattern_by_form(word, scheme=scheme)
                found["pattern"] = settle_pattern(word, guess, scheme=scheme)
            if event := scheme.current_event(found.pop("event", "")):
                found["event"] = event
        return {"units": tagging["units"], "candidates": tagging["candidates"]}
