"""A scheme from relations as rstWeb declares them: a name, and `rst` or `multinuc`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle
from string import ascii_lowercase
from typing import Any

from inference.errors import SchemeError
from inference.messages import tr
from inference.schemes.fields import MAX_NAME
from inference.schemes.scheme import ALL, GCDT, LEFT, MCDTB, RIGHT, Scheme

Declaration = tuple[str, str]

CENTERS_OF = {"rst": (LEFT, RIGHT), "multinuc": (ALL,)}
COLOURS = tuple(category.colour for category in GCDT.categories)
KEYS = ascii_lowercase + "4567890"  # 1, 2 and 3 choose among the model's best


def declarations_of(scheme: Scheme) -> list[Declaration]:
    """Each relation, once for each type that it allows."""
    return [
        (label.name, kind)
        for label in scheme.labels
        for kind, centers in CENTERS_OF.items()
        if set(centers) & set(label.centers)
    ]


def from_declarations(declarations: Iterable[Declaration], *, name: str = "rs3") -> Scheme:
    """GCDT's own declarations, in any order, give the built-in scheme.

    Otherwise, a relation that is named like a built-in one borrows its wording.
    """
    declared = list(declarations)
    if set(declared) == set(declarations_of(GCDT)):
        return GCDT
    centers: dict[str, set[int]] = {}
    for relation, kind in declared:
        if kind not in CENTERS_OF:
            raise SchemeError(
                tr(
                    "The relation “{name}” has the type “{kind}”. It must be rst or multinuc.",
                    name=relation[:MAX_NAME],
                    kind=kind[:MAX_NAME],
                )
            )
        centers.setdefault(relation, set()).update(CENTERS_OF[kind])
    if not centers:
        raise SchemeError(tr("It declares no relations."))

    classes, keys = _classes(list(centers)), _keys(list(centers))
    colours = dict(zip(dict.fromkeys(classes.values()) or centers, cycle(COLOURS)))
    labels = [
        _label(relation, allowed)
        | {"category": classes.get(relation), "key": keys.get(relation)}
        | {"colour": colours[classes.get(relation, relation)]}
        for relation, allowed in centers.items()
    ]
    wording = {category.name: category.names for category in GCDT.categories}
    categories = [
        {"name": one, "names": wording.get(one), "colour": colours[one]}
        for one in dict.fromkeys(classes.values())
    ]
    pairs = [relation for relation, allowed in centers.items() if LEFT in allowed]
    lists = [relation for relation, allowed in centers.items() if ALL in allowed]
    defaults = {
        "default": _likest(pairs, GCDT.default),
        "default_list": _likest(lists, GCDT.default_list or ""),
    }
    name = name.strip()[:MAX_NAME] or "rs3"
    return Scheme.from_dict({"name": name, "categories": categories, "labels": labels, **defaults})


def _label(name: str, centers: set[int]) -> dict[str, Any]:
    known = next((scheme[name].to_dict() for scheme in (GCDT, MCDTB) if name in scheme), {})
    usual = known["center"] if known.get("center") in centers else min(centers)
    rules = {"centers": sorted(centers), "center": usual, "is_nary": ALL in centers}
    return known | {"name": name} | rules


def _classes(names: Sequence[str]) -> dict[str, str]:
    """A name up to its first hyphen, if that puts any two together."""
    classes = {name: name.partition("-")[0].strip() or name for name in names}
    return classes if max(Counter(classes.values()).values()) > 1 else {}


def _keys(names: Sequence[str]) -> dict[str, str]:
    """An initial where one is free, else another of its letters, else any key, while they last."""
    keys: dict[str, str] = {}
    for choices in (lambda name: name.rpartition("-")[2][:1], str, lambda name: KEYS):
        for name in names:
            free = (
                key for key in choices(name).lower() if key in KEYS and key not in keys.values()
            )
            if name not in keys and (key := next(free, None)):
                keys[name] = key
    return keys


def _likest(names: Sequence[str], usual: str) -> str | None:
    """The first that shares most words with `usual`."""
    words = set(usual.split("-"))
    return max(names, key=lambda name: len(words & set(name.lower().split("-"))), default=None)
