"""How well heads were found. A head is right only if both of its edges are."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from torch import Tensor

from inference.predicate.decoding import TaggedUnit
from inference.predicate.matching import calibration_error, in_last_fifth
from inference.predicate.tagger import Tagger
from inference.predicate.units import Example, Unit

Answer = tuple[Sequence[TaggedUnit], Sequence[Unit]]  # a sentence's predicted and right units


@dataclass(frozen=True)
class Scores:
    """Percentages, but for the calibration error."""

    precision: float
    recall: float
    f: float
    pattern: float | None  # of the right heads, where the corpus has patterns
    calibration_error: float
    heads: int
    in_last_fifth: float | None = None  # of the wrong heads, by their confidence
    event: float | None = None  # of the right heads, where the corpus has event types


def answers(
    tagger: Tagger, examples: Sequence[Example], encodings: Mapping[str, Tensor], *, split: bool
) -> Iterator[Answer]:
    texts = [example.text for example in examples]
    scores = tagger.score_encoded(texts, encodings)
    taggings = [tagger.decode(*pair, split=split) for pair in zip(texts, scores, strict=True)]
    for example, tagging in zip(examples, tagger.add_arguments(taggings, scores), strict=True):
        yield tagging.units, example.units


def score(sentences: Iterable[Answer]) -> Scores:
    heads = 0
    outcomes: list[tuple[float, bool]] = []
    patterns: list[bool] = []
    events: list[tuple[str | None, str | None]] = []
    for predicted, gold in sentences:
        right = {unit.head: unit.pattern for unit in gold}
        heads += len(right)
        outcomes += [(unit.confidence, unit.head in right) for unit in predicted]
        patterns += [unit.pattern == right[unit.head] for unit in predicted if right.get(unit.head)]
        types = {unit.head: unit.event for unit in gold}
        events += [(unit.event, types[unit.head]) for unit in predicted if unit.head in types]
    has_events = any(event for _, event in events)
    found, hits = len(outcomes), sum(is_right for _, is_right in outcomes)
    return Scores(
        precision=100 * hits / max(found, 1),
        recall=100 * hits / max(heads, 1),
        f=200 * hits / max(found + heads, 1),
        pattern=100 * sum(patterns) / len(patterns) if patterns else None,
        calibration_error=calibration_error(outcomes),
        heads=heads,
        in_last_fifth=in_last_fifth(outcomes),
        event=100 * sum(a == b for a, b in events) / len(events) if has_events else None,
    )
