"""Scores a candidate and the active model on the same held-out items."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotate.corpus.models import Item
from annotate.learning.groups import Groups
from annotate.learning.predicting import in_batches, only_downloads
from annotate.projects.agreement import count_changes
from annotate.projects.documents import Json
from annotate.projects.kinds import UNLABELLED
from annotate.projects.rules import ROLE, Facts, Predictor
from inference.progress import Progress

MIN_DOCUMENTS = 20  # with fewer, a bootstrap's interval is too narrow to trust
RESAMPLES = 2000
EXAMPLES = 3  # of items that got better, and as many that got worse
CHANGES = 6  # shown of one item

Verdict = Literal["too_few", "worse", "unclear", "better"]


class Outcome(NamedTuple):
    item: Item
    right: Facts
    active: Facts
    candidate: Facts

    @classmethod
    def of(cls, item: Item, *answers: Facts) -> "Outcome":
        """Drops the labels that the right answer, which is the first, does not use."""
        used = {name for row in answers[0].values() for name in row if row[name] != UNLABELLED}
        kept = (
            {
                span: {name: row[name] for name in row if name in used}
                for span, row in facts.items()
                if ROLE in used or ROLE not in row
            }
            for facts in answers
        )
        return cls(item, *kept)

    @property
    def gain(self) -> int:
        return count_changes(self.active, self.right) - count_changes(self.candidate, self.right)


def compare(
    items: Sequence[Item],
    active: Predictor,
    candidate: Predictor,
    progress: Progress,
    groups: Groups,
    unseen: Container[Item],
) -> Json:
    """An item that either model has seen, as the starter has MCDTB's, is left out."""
    models = active, candidate
    fair = [
        item
        for item in items
        if item in unseen and not any(model.has_seen(item.content) for model in models)
    ]
    outcomes: list[Outcome] = []
    for batch in in_batches(fair):
        progress("evaluate", len(outcomes), len(fair))
        contents = [item.content for item in batch]
        answers = [model.predict(contents, progress=only_downloads(progress)) for model in models]
        for item, *pair in zip(batch, *answers, strict=True):
            assert item.final
            kind = item.project.get_kind()
            starts = [kind.start_from(item.content, p.result) for p in pair]
            outcomes.append(
                Outcome.of(item, *map(kind.facts, [item.final.labels_in(item.project), *starts]))
            )
    documents = defaultdict(list)
    for outcome in outcomes:
        documents[groups.of(outcome.item)].append(outcome)
    measures = measure(list(documents.values()))
    return {
        "documents": len(documents),
        "needed": MIN_DOCUMENTS,
        "seen": len(items) - len(fair),
        "measures": measures,
        "verdict": judge(measures),
        "examples": _examples(outcomes),
    }


def measure(documents: Sequence[Sequence[Outcome]]) -> list[Json]:
    """F of spans and of each label, and a 95% interval for the difference (paired bootstrap)."""
    labelled = (facts for rows in documents for row in rows for facts in row.right.values())
    names = ["span", *dict.fromkeys(name for labels in labelled for name in labels)]
    # [documents, 2 models, 2, names]
    counts = np.array([sum(_count(row, names) for row in rows) for rows in documents])
    if not counts.any():
        return []
    scores, size = _f(counts.sum(axis=0)), len(documents)
    intervals: list[list[float] | None] = [None] * len(names)
    if size >= MIN_DOCUMENTS:
        chance = np.random.default_rng(0)
        drawn = [_f(counts[chance.integers(size, size=size)].sum(axis=0)) for _ in range(RESAMPLES)]
        gains = [candidate - active for active, candidate in drawn]
        intervals = np.percentile(gains, [2.5, 97.5], axis=0).T.tolist()
    return [
        {"name": name, "active": before, "candidate": after, "interval": interval}
        for name, before, after, interval in zip(names, *scores.tolist(), intervals, strict=True)
    ]


def judge(measures: Sequence[Json]) -> Verdict:
    """“better” is significantly ahead on one measure, and behind on none."""
    if not measures or measures[0]["interval"] is None:
        return "too_few"
    if any(one["interval"][1] < 0 for one in measures):
        return "worse"
    is_ahead = any(one["interval"][0] > 0 for one in measures)
    is_behind = any(one["candidate"] < one["active"] for one in measures)
    return "better" if is_ahead and not is_behind else "unclear"


def _count(outcome: Outcome, names: Sequence[str]) -> NDArray[np.int64]:
    """Per model and measure: how many spans it and the right answer have, and its matches."""
    right, rows = outcome.right, []
    for found in (outcome.active, outcome.candidate):
        shared = found.keys() & right.keys()
        arguments = sum(ROLE in row for facts in (found, right) for row in facts.values())
        sizes = [arguments if n == ROLE else len(found) + len(right) - arguments for n in names]
        matches = [
            sum(
                found[span].get(name) == right[span].get(name)
                for span in shared
                if (name == ROLE) == (ROLE in right[span])
            )
            for name in names
        ]
        rows.append([sizes, matches])
    return np.array(rows)


def _f(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    return 200 * counts[:, 1] / counts[:, 0].clip(min=1)  # type: ignore[no-any-return]


def _examples(outcomes: Sequence[Outcome]) -> list[Json]:
    ranked = sorted(outcomes, key=lambda outcome: -outcome.gain)
    best = [outcome for outcome in ranked[:EXAMPLES] if outcome.gain > 0]
    worst = [outcome for outcome in ranked[-EXAMPLES:] if outcome.gain < 0]
    return [
        {"item": one.item.pk, "title": one.item.title, "gain": one.gain, "changes": _changes(one)}
        for one in best + worst
    ]


def _changes(outcome: Outcome) -> list[Json]:
    item, right, active, candidate = outcome
    spans = sorted(s for s in {*active, *candidate} if active.get(s) != candidate.get(s))
    return [
        {
            "place": item.project.get_kind().name_span(item.content, span),
            "right": right.get(span),
            "active": active.get(span),
            "candidate": candidate.get(span),
        }
        for span in spans[:CHANGES]
    ]
