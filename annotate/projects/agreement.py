"""Agreement between two sets of labels, counted in tallies that add up over items."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from annotate.projects.documents import Json
from annotate.projects.kinds import Kind
from annotate.projects.rules import EVENT, ROLE, Facts

# Not every span has these labels, so each is counted against the spans that do.
OPTIONAL = (EVENT, ROLE)

LAYER, SHARED = "layer:", "shared:"

Tally = Mapping[str, int]
Confusion = Counter[tuple[str, str]]


@dataclass(frozen=True)
class Cell:
    first: str
    second: str
    count: int


@dataclass(frozen=True)
class Agreement:
    items: int
    # F in percent: of spans, and of spans with each label. Trees have equally many binarised
    # nodes, so for them it is MCDTB's metric. Below the paragraph, also of the cuts. For "role",
    # of the arguments: one agrees if its head, its span and its role do.
    scores: dict[str, float]
    # Cohen's, per label, over the spans that both have. None where chance alone gives agreement.
    kappas: dict[str, float | None]
    confusion: dict[str, list[Cell]]


def tally(first: Facts, second: Facts) -> Tally:
    """For example {"size": 8, "span": 3, "relation Joint Sequence": 1, ...}, with labels quoted."""
    shared = first.keys() & second.keys()
    pairs = Counter(
        shlex.join([name, label, second[span][name]])
        for span in shared
        for name, label in first[span].items()
    )
    sizes = Counter(name for facts in (first, second) for one in facts.values() for name in one)
    return {
        "size": len(first) + len(second) - sizes[ROLE],
        "span": sum(ROLE not in first[span] for span in shared),
        **{f"{name}s": sizes[name] for name in OPTIONAL if sizes[name]},
        **pairs,
    }


def tally_labels(kind: Kind, first: Json, second: Json) -> Tally:
    """With the cuts, if cutting the text is part of the work."""
    counted = tally(kind.facts(first), kind.facts(second))
    ours, theirs = kind.cuts(first), kind.cuts(second)
    if ours is None or theirs is None:
        return counted
    return {**counted, "cuts": len(ours) + len(theirs), "same_cuts": len({*ours} & {*theirs})}


def tally_answers(kind: Kind, first: Json, second: Json) -> Tally:
    """Two people's, with the layers on which no model or learner is scored."""
    counted = dict(tally_labels(kind, first, second))
    for name, (same, size) in kind.compare_layers(first, second).items():
        counted |= {f"{SHARED}{name}": same, f"{LAYER}{name}": size}
    return counted


def count_changes(before: Facts, after: Facts) -> int:
    """How many nodes, heads or arguments differ. One that took another's place counts once."""
    kept = sum(before.get(span) == labels for span, labels in after.items())
    return max(len(before), len(after)) - kept


def measure(tallies: Iterable[Tally]) -> Agreement:
    items, total = 0, Counter[str]()
    for one in tallies:
        items += 1
        total.update(one)
    size, matches = total.pop("size", 0), {"span": total.pop("span", 0)}
    cuts, same_cuts = total.pop("cuts", 0), total.pop("same_cuts", 0)
    names = [key.removeprefix(LAYER) for key in total if key.startswith(LAYER)]
    layers = {name: (total.pop(SHARED + name, 0), total.pop(LAYER + name)) for name in names}
    sizes = {name: total.pop(f"{name}s", 0) for name in OPTIONAL}
    confusions: dict[str, Confusion] = defaultdict(Counter)
    for key, count in sorted(total.items()):
        name, first, second = shlex.split(key)
        confusions[name][first, second] = count
    matches |= {name: _agreeing(confusion) for name, confusion in confusions.items()}
    matches |= {name: matches.get(name, 0) for name in OPTIONAL if sizes[name]}
    sizes = dict.fromkeys(matches, size) | sizes
    return Agreement(
        items,
        ({"segmentation": 200 * same_cuts / cuts} if cuts else {})
        | {name: 200 * count / sizes[name] for name, count in matches.items() if sizes[name]}
        | {name: 100 * same / whole for name, (same, whole) in layers.items() if whole},
        {name: kappa(confusion) for name, confusion in confusions.items()},
        {name: [Cell(*pair, n) for pair, n in c.items()] for name, c in confusions.items()},
    )


def kappa(confusion: Confusion) -> float | None:
    firsts, seconds = Counter[str](), Counter[str]()
    for (first, second), count in confusion.items():
        firsts[first] += count
        seconds[second] += count
    total = confusion.total()
    by_chance = sum(count * seconds[label] for label, count in firsts.items())
    if by_chance == total**2:
        return None
    return (total * _agreeing(confusion) - by_chance) / (total**2 - by_chance)


def _agreeing(confusion: Confusion) -> int:
    return sum(count for (first, second), count in confusion.items() if first == second)
