"""Scores a tagger on given units and on whole sentences, with the paper's analyses."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from torch import Tensor

from inference.errors import WenmaiError
from inference.messages import tr
from inference.predicate.arguments.training import given_heads
from inference.predicate.folds import assign_folds
from inference.predicate.matching import ArgumentMetrics, score_arguments
from inference.predicate.metrics import Answer, Scores, answers, score
from inference.predicate.scoring import score_all
from inference.predicate.tagger import Tagger
from inference.predicate.units import Example, Unit

ABLATIONS = {
    "without boundary detection": {"detects_boundaries": False},
    "without regression": {"regresses": False},
}


class Evaluation(NamedTuple):
    units: Scores  # each unit read alone, without its sentence; recall is the exact accuracy
    sentences: Scores
    patterns: dict[str, tuple[int, float]]  # given the units: its heads, and the percentage found
    candidates: float  # spans classified, per unit
    seconds: float  # that the network took over the units, the encoder apart
    # None if the taggers draft no arguments, or the examples have none.
    given_heads: ArgumentMetrics | None = None
    from_text: ArgumentMetrics | None = None


@dataclass
class Results:
    """Pools the answers of any number of taggers."""

    units: list[Answer] = field(default_factory=list)
    sentences: list[Answer] = field(default_factory=list)
    given_heads: list[tuple[Sequence[Unit], Sequence[Unit]]] = field(default_factory=list)
    candidates: int = 0
    seconds: float = 0.0
    patterns: Sequence[str] = ()  # in the order of the taggers' scheme

    def add(
        self, tagger: Tagger, examples: Sequence[Example], encodings: Mapping[str, Tensor]
    ) -> None:
        tagger.check_width(encodings)
        self.patterns = tagger.scheme.names
        cut = [unit for example in examples for unit in example.by_unit()]
        started = time.perf_counter()
        scores = score_all(tagger.network, [unit.text for unit in cut], encodings)
        for unit, scored in zip(cut, scores, strict=True):
            self.units.append((tagger.decode(unit.text, scored, split=False).units, unit.units))
            self.candidates += sum(len(fragment.candidates) for fragment in scored.fragments)
        self.seconds += time.perf_counter() - started
        self.sentences += answers(tagger, examples, encodings, split=True)
        if tagger.arguments and tagger.drafter:
            self.given_heads += given_heads(tagger.arguments, tagger.drafter, examples, encodings)

    def sum_up(self) -> Evaluation:
        heads, found = Counter[str | None](), Counter[str | None]()
        for predicted, [gold] in self.units:
            heads[gold.pattern] += 1
            found[gold.pattern] += any(unit.head == gold.head for unit in predicted)
        return Evaluation(
            score(self.units),
            score(self.sentences),
            {p: (heads[p], 100 * found[p] / heads[p]) for p in self.patterns if heads[p]},
            self.candidates / max(len(self.units), 1),
            self.seconds,
            score_arguments(self.given_heads),
            score_arguments(self.sentences) if self.given_heads else None,
        )


def deal_folds(examples: Sequence[Example], count: int) -> list[list[Example]]:
    if not 2 <= count <= len(examples) or not all(dealt := assign_folds(examples, count)):
        raise WenmaiError(
            tr("These sentences' documents cannot be dealt into {count} folds.", count=count)
        )
    return dealt
