"""Puts the labels of a model into the words of a scheme that is not its own.

A label goes by its name, or by its former name. What cannot be mapped gets the scheme's default.
"""

from collections.abc import Iterable
from typing import NamedTuple

from inference.schemes.scheme import ALL, Scheme

Ranking = tuple[tuple[str, float], ...]


class Mapped(NamedTuple):
    relation: str
    center: int
    ranking: Ranking  # empty if the relation is not the model's


def map_relation(relation: str, center: int, ranking: Ranking, scheme: Scheme) -> Mapped:
    """The Center stays if the relation allows it. Merged relations add up their chances."""
    name = scheme.current(relation)
    ranking = map_ranking(ranking, scheme) if name else ()
    if name is None:
        is_list = center == ALL and ALL not in scheme[scheme.default].centers
        name = (is_list and scheme.default_list) or scheme.default
    return Mapped(
        name, center if center in scheme[name].centers else scheme.usual_center(name), ranking
    )


def map_ranking(ranking: Iterable[tuple[str, float]], scheme: Scheme) -> Ranking:
    chances: dict[str, float] = {}
    for old, chance in ranking:
        if name := scheme.current(old):
            chances[name] = min(1.0, round(chances.get(name, 0.0) + chance, 3))
    return tuple(sorted(chances.items(), key=lambda pair: -pair[1]))


def unknown_to(model: Scheme, scheme: Scheme) -> list[str]:
    """The labels of `scheme` that a model of the scheme `model` can never propose."""
    known = {scheme.current(name) for name in model.names}
    return [name for name in scheme.names if name not in known]


def sources(model: Scheme, scheme: Scheme) -> list[int | None]:
    """For each label of `scheme`, the model's output to begin retraining from, if it has one."""
    places = {scheme.current(name): at for at, name in reversed(list(enumerate(model.names)))}
    places |= {name: at for at, name in enumerate(model.names)}
    return [places.get(name) for name in scheme.names]
