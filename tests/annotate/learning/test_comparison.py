import numpy as np
import pytest
from scipy.stats import bootstrap

from annotate.learning.comparison import MIN_DOCUMENTS, Outcome, judge, measure

RIGHT = {(1, 3): {"relation": "Joint"}, (1, 2): {"relation": "Summary"}}
MISLABELLED = RIGHT | {(1, 2): {"relation": "Joint"}}
MISPLACED = {(1, 3): {"relation": "Joint"}, (2, 3): {"relation": "Summary"}}


def documents(*pairs):
    return [[Outcome(None, RIGHT, active, candidate)] for active, candidate in pairs]


def test_scores_by_hand():
    span, relation = measure(documents((MISPLACED, RIGHT), (MISLABELLED, MISLABELLED)))
    assert span == {"name": "span", "active": 75, "candidate": 100, "interval": None}
    assert (relation["active"], relation["candidate"]) == (50, 75)


def test_patterns_do_not_count_in_a_corpus_without_them():
    right, found = ({(0, 2, 4): {"pattern": pattern}} for pattern in ("none", "single"))
    outcome = Outcome.of(None, right, {(0, 2, 3): {"pattern": "single"}}, found)
    assert outcome.gain == 1
    assert [(row["name"], row["candidate"]) for row in measure([[outcome]])] == [("span", 100)]


def test_the_interval_is_scipys():
    pairs = [(MISPLACED, RIGHT)] * 30 + [(RIGHT, MISPLACED)] * 10 + [(RIGHT, RIGHT)] * 60
    gains = [50] * 30 + [-50] * 10 + [0] * 60
    wanted = bootstrap([gains], np.mean, method="percentile", rng=0).confidence_interval
    assert measure(documents(*pairs))[0]["interval"] == pytest.approx(wanted, abs=0.6)


@pytest.mark.parametrize(
    ("pairs", "verdict"),
    [
        ([], "too_few"),
        ([(MISPLACED, RIGHT)] * (MIN_DOCUMENTS - 1), "too_few"),
        ([(MISPLACED, RIGHT)] * MIN_DOCUMENTS, "better"),
        ([(RIGHT, MISLABELLED)] * 20, "worse"),
        ([(RIGHT, RIGHT)] * 20, "unclear"),
        ([(MISPLACED, RIGHT)] * 11 + [(RIGHT, MISPLACED)] * 9, "unclear"),
        ([(MISLABELLED, RIGHT)] * 19 + [(RIGHT, MISPLACED)], "unclear"),  # Span is behind
    ],
)
def test_verdicts(pairs, verdict):
    assert judge(measure(documents(*pairs))) == verdict
