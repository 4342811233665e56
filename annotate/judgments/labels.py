"""A person's labels for a judgment: each sentence's units, and whether they have accepted them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from annotate.messages import tr
from annotate.projects.documents import Json
from inference.errors import WenmaiError
from inference.predicate.patterns import can_be_head
from inference.predicate.units import Unit, validate
from inference.schemes import Scheme


def clean(content: Json, labels: Any, *, complete: bool, scheme: Scheme) -> Json:
    """Submitting accepts every sentence."""
    texts = texts_of(content)
    listed = labels.get("sentences") if isinstance(labels, dict) else None
    if not isinstance(listed, list) or len(listed) != len(texts):
        count = len(texts)
        raise WenmaiError(
            tr("“sentences” must be a list of {count}, one for each sentence.", count=count)
        )
    if complete and not texts:
        raise WenmaiError(tr("No passage of this judgment is chosen yet. Add one first."))
    cleaned = []
    for at, (text, sentence) in enumerate(zip(texts, listed, strict=True)):
        with _in_sentence(at + 1):
            cleaned.append(_clean_sentence(text, sentence, complete=complete, scheme=scheme))
    return {"sentences": cleaned}


def _clean_sentence(text: str, sentence: Any, *, complete: bool, scheme: Scheme) -> Json:
    if not isinstance(sentence, dict) or not isinstance(sentence.get("units"), list):
        raise WenmaiError(tr("It needs a list of “units”."))
    units = [Unit.from_dict(unit) for unit in sentence["units"]]
    is_accepted = complete or sentence.get("accepted") is True
    validate(units, len(text), complete=is_accepted, scheme=scheme)
    return {"units": [unit.to_dict() for unit in units], "accepted": is_accepted}


def check_words(content: Json, labels: Json, earlier: Iterable[Json], *, scheme: Scheme) -> None:
    """Refuse punctuation as a head, unless one of the `earlier` labels already has it."""
    for at, text in enumerate(texts_of(content)):
        units = _units(labels, at)
        if all(_has_word(text, unit) for unit in units):
            continue
        earlier = list(earlier)
        kept = {unit.head for stored in earlier for unit in _units(stored, at)}
        units = [replace(unit, head=None) if unit.head in kept else unit for unit in units]
        with _in_sentence(at + 1):
            validate(units, len(text), complete=False, scheme=scheme, text=text)


def start_from(content: Json, result: Json | None, *, split_units: bool) -> Json:
    """Without a prediction, each sentence is one unit that waits for its head."""
    sentences = []
    for at, text in enumerate(texts_of(content)):
        units = [Unit(0, len(text), None)]
        if result:
            reading = result["sentences"][at]["split" if split_units else "whole"]
            units = [Unit.from_dict(unit) for unit in reading["units"]]
        # Another system may take punctuation for a head.
        units = [one if _has_word(text, one) else Unit(one.start, one.end, None) for one in units]
        sentences.append({"units": [unit.to_dict() for unit in units], "accepted": False})
    return {"sentences": sentences}


def as_result(labels: Json) -> Json:
    """Another system's labels as a prediction, which has no candidates and no boundaries."""
    readings = ({"units": one["units"], "candidates": []} for one in labels["sentences"])
    return {
        "sentences": [{"starts": [], "ends": [], "split": one, "whole": one} for one in readings]
    }


def texts_of(content: Json) -> list[str]:
    return [sentence["text"] for sentence in content["sentences"]]


def _units(labels: Json, at: int) -> list[Unit]:
    """Labels of an earlier edition may have fewer sentences."""
    return [Unit.from_dict(u) for one in labels["sentences"][at : at + 1] for u in one["units"]]


def _has_word(text: str, unit: Unit) -> bool:
    return unit.head is None or can_be_head(text[slice(*unit.head)])


@contextmanager
def _in_sentence(number: int) -> Iterator[None]:
    try:
        yield
    except WenmaiError as error:
        raise error.at(tr("Sentence {number}", number=number)) from None
