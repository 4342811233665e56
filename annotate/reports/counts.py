"""A corpus's counts, in groups. They are plain JSON, which a release keeps."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from annotate.corpus.metadata import group_of
from annotate.projects.agreement import Tally, measure
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.reports.agreement import Pairs, submitted

PART = ""  # in place of a metadata key
PARTS = ("train", "dev", "test", "")
MAX_GROUPS = 12  # the smaller ones are counted together
RESAMPLES = 1000
MIN_TEXTS = 5  # with fewer, no interval is given


class Counted(NamedTuple):
    item: int
    group: str
    tally: Mapping[str, int]  # see `count_cases`


def values_of(project: Project, key: str) -> dict[int, str]:
    """Of the items that anyone has answered, finished or not."""
    answers = submitted(project.items.all())
    return dict(answers.values_list("item", group_of(key) if key else "item__part").distinct())


def add_up(texts: Sequence[Counted], pairs: Pairs, values: Mapping[int, str]) -> Json:
    """`groups` has the largest first, and a name of None for all the others. `all` is their sum.

    Agreement is of all pairs, also on items that are not among the texts. `values` groups those.
    """
    comparisons = defaultdict(list)
    for pair in pairs.compared:
        comparisons[pair.item].append(pair.tally)
    outside = sorted({*comparisons, *pairs.left_out} - {text.item for text in texts})
    others = [Counted(item, values.get(item, ""), {}) for item in outside]
    sizes = Counter(text.group for text in texts)
    named = [name for name, _ in sizes.most_common(MAX_GROUPS)]
    if (present := {*sizes, *(one.group for one in others)}) <= set(PARTS):
        named = [name for name in PARTS if name in present]
    texts = sorted([*texts, *others], key=attrgetter("item"))
    members: dict[str | None, list[Counted]] = {name: [] for name in named}
    for text in texts:
        members.setdefault(text.group if text.group in named else None, []).append(text)

    def figures(group: Sequence[Counted]) -> Json:
        counts = Counter[str]()
        for text in group:
            counts.update(text.tally)
        compared = [comparisons[text.item] for text in group if text.item in comparisons]
        left_out = sum(
            pairs.left_out[one.item].total() for one in group if one.item in pairs.left_out
        )
        about = {"pairs": sum(map(len, compared)), "left_out": left_out}
        return {"counts": dict(counts), "agreement": list(_agreement(compared))} | about

    groups = members.items() if list(members) != [""] else ()
    return {
        "groups": [{"name": name} | figures(group) for name, group in groups],
        "all": figures(texts),
    }


def _agreement(texts: Sequence[Sequence[Tally]]) -> Iterable[Json]:
    """Each measure with its 95% interval, by a percentile bootstrap over the texts."""
    if not texts:
        return
    sums = [sum(map(Counter, tallies), Counter[str]()) for tallies in texts]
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
