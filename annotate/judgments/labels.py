"""A person's labels for a judgment: each sentence's units, and whether they have accepted them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from annotate.messages import tr
from annotate.projects.documents import Json
from inference.errors import WenmaiError
from inference.predicate.patterns import can_be_head
from inference.predicate.units import Argument, Unit, in_order, validate
from inference.schemes import Scheme


@dataclass(frozen=True)
class Draft(Unit):
    """A unit of a sentence that is not accepted yet. It knows what the model may still change.

    An argument with a confidence is the model's, and one without is the person's.
    """

    cleared: tuple[str, ...] = field(default=(), kw_only=True)  # roles that a person emptied
    is_stale: bool = field(default=False, kw_only=True)  # its head moved since they were drafted

    def to_dict(self) -> Json:
        notes = {"cleared": list(self.cleared), "is_stale": self.is_stale}
        return super().to_dict() | {key: value for key, value in notes.items() if value}

    @classmethod
    def from_dict(cls, data: Any) -> "Draft":
        unit = Unit.from_dict(data)
        arguments = unit.arguments and in_order(map(_with_confidence, data["arguments"]))
        cleared = data.get("cleared") if isinstance(data.get("cleared"), list) else ()
        return cls(
            **vars(replace(unit, arguments=arguments)),
            cleared=tuple(dict.fromkeys(map(str, cleared))),
            is_stale=data.get("is_stale") is True,
        )


def _with_confidence(data: Json) -> Argument:
    confidence = data.get("confidence")
    is_chance = isinstance(confidence, int | float) and 0 <= confidence <= 1
    return replace(Argument.from_dict(data), confidence=confidence if is_chance else None)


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
    sentence = sentence if isinstance(sentence, dict) else {}
    is_accepted = complete or sentence.get("accepted") is True
    units = read_units(text, sentence.get("units"), complete=is_accepted, scheme=scheme)
    return {"units": [unit.to_dict() for unit in units], "accepted": is_accepted}


def read_units(text: str, listed: Any, *, complete: bool, scheme: Scheme) -> list[Unit]:
    """In a complete sentence, every argument is the person's."""
    if not isinstance(listed, list):
        raise WenmaiError(tr("It needs a list of “units”."))
    units = [(Unit if complete else Draft).from_dict(unit) for unit in listed]
    if not scheme.roles and any(unit.arguments for unit in units):
        raise WenmaiError(tr("It has arguments, but the project's scheme has no roles."))
    if not scheme.events and any(unit.event for unit in units):
        raise WenmaiError(tr("It has an event type, but the project's scheme has none."))
    validate(units, len(text), complete=complete, scheme=scheme)
    return [_within(scheme, unit) for unit in units]


def _within(scheme: Scheme, unit: Unit) -> Unit:
    """Without the roles and the event type that the scheme lacks, as a model's may be."""
    arguments = unit.arguments and tuple(a for a in unit.arguments if a.role in scheme.role_names)
    if isinstance(unit, Draft):
        unit = replace(unit, cleared=tuple(filter(scheme.role_names.__contains__, unit.cleared)))
    return replace(
        unit,
        event=unit.event if unit.head and unit.event in scheme.event_names else None,
        arguments=arguments if unit.head and scheme.roles else None,
    )


def check_words(content: Json, labels: Json, earlier: Iterable[Json], *, scheme: Scheme) -> None:
    """Refuse punctuation as a head, unless one of the `earlier` labels already has it."""
    for at, text in enumerate(texts_of(content)):
        units = _units(labels, at)
        if all(_has_word(text, unit) for unit in units):
            continue
        earlier = list(earlier)
        kept = {unit.head for stored in earlier for unit in _units(stored, at)}
        units = [Unit(unit.start, unit.end, None) if unit.head in kept else unit for unit in units]
        with _in_sentence(at + 1):
            validate(units, len(text), complete=False, scheme=scheme, text=text)


def start_from(content: Json, result: Json | None, *, split_units: bool, scheme: Scheme) -> Json:
    """Without a prediction, each sentence is one unit that waits for its head."""
    sentences = []
    for at, text in enumerate(texts_of(content)):
        units = [Unit(0, len(text), None)]
        if result:
            reading = result["sentences"][at]["split" if split_units else "whole"]
            units = [_within(scheme, Draft.from_dict(unit)) for unit in reading["units"]]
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


def with_lists(labels: Json) -> list[Json]:
    """Its sentences, with a list of arguments for every unit."""
    return [
        sentence | {"units": [{"arguments": []} | unit for unit in sentence["units"]]}
        for sentence in labels["sentences"]
    ]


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
