"""How well heads were found. A head is right only if both of its edges are."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from torch import Tensor

from inference.predicate.decoding import TaggedUnit
from inference.predicate.matching import calibration_error
from inference.predicate.scoring import score_all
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


def answers(
    tagger: Tagger, examples: Sequence[Example], encodings: Mapping[str, Tensor], *, split: bool
) -> Iterator[Answer]:
    scores = score_all(tagger.network, [example.text for example in examples], encodings)
    for example, scored in zip(examples, scores, strict=True):
        yield tagger.decode(example.text, scored, split=split).units, example.units


def score(sentences: Iterable[Answer]) -> Scores:
    heads = 0
    outcomes: list[tuple[float, bool]] = []
    patterns: list[bool] = []
    for predicted, gold in sentences:
        right = {unit.head: unit.pattern for unit in gold}
        heads += len(right)
        outcomes += [(unit.confidence, unit.head in right) for unit in predicted]
        patterns += [unit.pattern == right[unit.head] for unit in predicted if right.get(unit.head)]
    found, hits = len(outcomes), sum(is_right for _, is_right in outcomes)
    return Scores(
        precision=100 * hits / max(found, 1),
        recall=100 * hits / max(heads, 1),
        f=200 * hits / max(found + heads, 1),
        pattern=100 * sum(patterns) / len(patterns) if patterns else None,
        calibration_error=calibration_error(outcomes),
        heads=heads,
    )
