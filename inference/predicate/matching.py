"""How well arguments were found. Needs no torch."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from inference.predicate.units import Unit

BINS = 5

Outcome = tuple[float, bool]  # a confidence, and whether the answer was right


@dataclass(frozen=True)
class ArgumentMetrics:
    """Percentages, but for the calibration error."""

    precision: float
    recall: float
    f: float
    calibration_error: float
    in_last_fifth: float | None  # see the function
    arguments: int  # the right ones
    roles: dict[str, tuple[int, float]]  # each role's right arguments, and its F


def score_arguments(
    sentences: Iterable[tuple[Sequence[Unit], Sequence[Unit]]],
) -> ArgumentMetrics | None:
    """Of each sentence's predicted and right units. None if no arguments were looked for.

    An argument is right only if its head, its role and both of its edges are.
    """
    outcomes: list[Outcome] = []
    wanted, found, hits = Counter[str](), Counter[str](), Counter[str]()
    is_labelled = False
    for predicted, gold in sentences:
        unlabelled = {unit.head for unit in gold if unit.arguments is None}
        if len(unlabelled) == len(gold) > 0:
            continue
        is_labelled |= bool(gold)
        right = {(unit.head, one) for unit in gold for one in unit.arguments or ()}
        wanted.update(one.role for _, one in right)
        for unit in predicted:
            for one in () if unit.head in unlabelled else unit.arguments or ():
                found[one.role] += 1
                hits[one.role] += (is_right := (unit.head, one) in right)
                outcomes.append((one.confidence or 0.0, is_right))
    if not is_labelled:
        return None
    return ArgumentMetrics(
        precision=100 * hits.total() / max(found.total(), 1),
        recall=100 * hits.total() / max(wanted.total(), 1),
        f=200 * hits.total() / max(found.total() + wanted.total(), 1),
        calibration_error=calibration_error(outcomes),
        in_last_fifth=in_last_fifth(outcomes),
        arguments=wanted.total(),
        roles={role: (n, 200 * hits[role] / (n + found[role])) for role, n in wanted.most_common()},
    )


def calibration_error(outcomes: Sequence[Outcome]) -> float:
    """The mean gap between confidence and accuracy, in equal-sized bins."""
    ranked, count = sorted(outcomes, key=lambda outcome: outcome[0]), len(outcomes)
    bins = [ranked[count * at // BINS : count * (at + 1) // BINS] for at in range(BINS)]
    gaps = [abs(sum(confidence - is_right for confidence, is_right in rows)) for rows in bins]
    return sum(gaps) / max(count, 1)


def in_last_fifth(outcomes: Sequence[Outcome]) -> float | None:
    """The percentage of the wrong answers that are among the least confident fifth."""
    wrong = [not is_right for _, is_right in sorted(outcomes, key=lambda outcome: outcome[0])]
    return 100 * sum(wrong[: len(wrong) // 5]) / sum(wrong) if any(wrong) else None
