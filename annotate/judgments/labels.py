"""A person's labels for a judgment: each sentence's units, and whether they have accepted them."""

from typing import Any

from annotate.projects.documents import Json
from inference.errors import WenmaiError
from inference.predicate.units import Unit, validate


def clean(content: Json, labels: Any, *, complete: bool) -> Json:
    """Submitting accepts every sentence."""
    texts = [sentence["text"] for sentence in content["sentences"]]
    listed = labels.get("sentences") if isinstance(labels, dict) else None
    if not isinstance(listed, list) or len(listed) != len(texts):
        raise WenmaiError(
            f"“sentences” must be a list of {len(texts)}, one for each sentence.",
            f"“sentences”必须是含 {len(texts)} 项的列表，每句一项。",
        )
    cleaned = []
    for number, (text, sentence) in enumerate(zip(texts, listed, strict=True), 1):
        try:
            cleaned.append(_clean_sentence(text, sentence, complete=complete))
        except WenmaiError as error:
            raise error.at(f"Sentence {number}", f"第 {number} 句") from None
    return {"sentences": cleaned}


def _clean_sentence(text: str, sentence: Any, *, complete: bool) -> Json:
    if not isinstance(sentence, dict) or not isinstance(sentence.get("units"), list):
        raise WenmaiError("It needs a list of “units”.", "须包含“units”列表。")
    units = [Unit.from_dict(unit) for unit in sentence["units"]]
    is_accepted = complete or sentence.get("accepted") is True
    validate(units, len(text), complete=is_accepted)
    return {"units": [unit.to_dict() for unit in units], "accepted": is_accepted}


def start_from(content: Json, result: Json | None, *, split_units: bool) -> Json:
    """Without a prediction, each sentence is one unit that waits for its head."""
    if result:
        readings = [row["split" if split_units else "whole"] for row in result["sentences"]]
        units = [[Unit.from_dict(unit) for unit in reading["units"]] for reading in readings]
    else:
        units = [[Unit(0, len(sentence["text"]), None)] for sentence in content["sentences"]]
    sentences = [{"units": [unit.to_dict() for unit in row], "accepted": False} for row in units]
    return {"sentences": sentences}
