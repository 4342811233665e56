"""A corpus's counts, in groups. They are plain JSON, which a release keeps."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.reports.agreement import Tally, measure
from annotate.reports.breakdown import group
from annotate.reports.models import Comparison
from annotate.reports.tallies import tallied
from annotate.search import scope
from annotate.search.models import Entry

PART = ""  # in place of a metadata key
MAX_GROUPS = 12  # the smaller ones are counted together
RESAMPLES = 1000
MIN_TEXTS = 5  # with fewer, an interval would say nothing


class Counted(NamedTuple):
    item: int
    group: str
    tally: Mapping[str, int]  # see `reports.counting`


def count_project(project: Project, key: str) -> Json:
    """Of its finished work, as far as that is indexed."""
    entries = Entry.objects.filter(pk__in=scope.searchable(project, None))
    value = group(key) if key else "item__part"
    rows = (Counted(*row) for row in entries.values_list("item", value, "tally"))
    return add_up(list(rows), comparisons_of(project))


def comparisons_of(project: Project) -> dict[int, list[Tally]]:
    found = defaultdict(list)
    for item, tally in tallied(Comparison.objects.filter(project=project), "item"):
        found[item].append(tally)
    return found


def add_up(texts: Sequence[Counted], comparisons: Mapping[int, Sequence[Tally]]) -> Json:
    """`groups` has the largest first, and a name of None for all the others. `all` is their sum."""
    sizes = Counter(text.group for text in texts)
    is_parts = sizes.keys() <= {"", "train", "dev", "test"}
    named = [name for name, _ in sizes.most_common(MAX_GROUPS)]
    if is_parts:
        named = [name for name in ("train", "dev", "test", "") if name in sizes]
    members: dict[str | None, list[Counted]] = {name: [] for name in named}
    for text in texts:
        members.setdefault(text.group if text.group in named else None, []).append(text)

    def figures(own: Sequence[Counted]) -> Json:
        counts = Counter[str]()
        for text in own:
            counts.update(text.tally)
        compared = [comparisons[text.item] for text in own if text.item in comparisons]
        return {"counts": dict(counts), "agreement": list(_agreement(compared))}

    groups = members.items() if named != [""] else ()
    return {
        "groups": [{"name": name} | figures(own) for name, own in groups],
        "all": figures(texts),
    }


def _agreement(texts: Sequence[Sequence[Tally]]) -> Iterable[Json]:
    """Each measure with its 95% interval, by drawing the texts anew (percentile bootstrap)."""
    if not texts:
        return
    sums = [sum(map(Counter, own), Counter[str]()) for own in texts]
    keys = sorted({key for one in sums for key in one})
    table, whole = np.array([[one[key] for key in keys] for one in sums], float), measure(sums)
    drawn, chance = [], np.random.default_rng(0)
    for _ in range(RESAMPLES if len(texts) >= MIN_TEXTS else 0):
        weights = np.bincount(chance.integers(len(texts), size=len(texts)), minlength=len(texts))
        drawn.append(
            measure([dict(zip(keys, (weights @ table).astype(int).tolist(), strict=True))])
        )
    for statistic, field in (("F", "scores"), ("kappa", "kappas")):
        for name, value in getattr(whole, field).items():
            values = [v for one in drawn if (v := getattr(one, field).get(name)) is not None]
            interval = np.percentile(values, [2.5, 97.5]).tolist() if values else None
            if value is not None:
                about = {"measure": name, "statistic": statistic, "texts": len(texts)}
                yield about | {"value": value, "interval": interval}
