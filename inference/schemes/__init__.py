"""Label schemes as data: a tree's relations, or a head's patterns and roles. Needs no torch."""

from inference.schemes.scheme import (
    ALL,
    ARGUMENTS,
    BUILTIN,
    CENTERS,
    GCDT,
    HEADS,
    LEFT,
    MCDTB,
    RIGHT,
    Category,
    Form,
    Label,
    Layer,
    Scheme,
    builtin,
    scheme_to_learn,
)

__all__ = [
    "ALL",
    "ARGUMENTS",
    "BUILTIN",
    "CENTERS",
    "GCDT",
    "HEADS",
    "LEFT",
    "MCDTB",
    "RIGHT",
    "Category",
    "Form",
    "Label",
    "Layer",
    "Scheme",
    "builtin",
    "scheme_to_learn",
]
