"""The names that the library was released with, for the programs that use them.

An old module is the new one under a second name. Nothing is imported until a program asks for it.
"""

import pkgutil
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import NamedTuple

from inference.schemes import ALL, CENTERS, LEFT, MCDTB, RIGHT

__all__ = ["ALL", "CENTERS", "LEFT", "NAMES", "RELATIONS", "RIGHT", "Relation"]

MOVED = {
    "inference.discourse.cues": "inference.discourse.fast.cues",
    "inference.discourse.encoding": "inference.discourse.fast.encoding",
    "inference.discourse.features": "inference.discourse.fast.features",
    "inference.discourse.heads": "inference.discourse.span_scorer",
    "inference.discourse.network": "inference.discourse.fast.network",
    "inference.discourse.parser": "inference.discourse.fast.parser",
    "inference.discourse.parsing": "inference.discourse.article_parser",
    "inference.discourse.relations": __name__,
    "inference.discourse.training": "inference.discourse.fast.training",
    "inference.discourse.upgrading": "inference.discourse.fast.upgrading",
}
RENAMED = {
    "inference.discourse.heads": {"Head": "inference.discourse.span_scorer:CandidateMLP"},
    "inference.discourse.parser": {"Parser": "inference.discourse.fast.parser:FastParser"},
    "inference.discourse.training": {"count_nodes": "inference.discourse.examples:count_nodes"},
}


class Relation(NamedTuple):
    category: str
    zh: str
    usual_center: int
    nary: bool = False


NAMES = MCDTB.names
RELATIONS = {
    one.name: Relation(
        one.category or "", one.names["zh"], MCDTB.usual_center(one.name), one.is_nary
    )
    for one in MCDTB.labels
}


class OldModules:
    """A finder and loader for `sys.meta_path`."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes an empty one, and then hands out whatever `sys.modules` holds."""

    def exec_module(self, old: ModuleType) -> None:
        module = import_module(MOVED[old.__name__])
        for name, place in RENAMED.get(old.__name__, {}).items():
            setattr(module, name, pkgutil.resolve_name(place))
        sys.modules[old.__name__] = module


def install() -> None:
    sys.meta_path.append(OldModules())
