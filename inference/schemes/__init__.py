"""Label schemes as data: the relations of a tree, or the patterns of a head. Needs no torch."""

from inference.schemes.scheme import (
    ALL,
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
    Scheme,
    builtin,
    scheme_to_learn,
)

__all__ = [
    "ALL",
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
    "Scheme",
    "builtin",
    "scheme_to_learn",
]
