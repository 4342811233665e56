"""The schemes that a project can begin with, and what any project's scheme must be like."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from annotate.formats.files import File
from annotate.formats.scheme_files import read_scheme
from annotate.formats.text import check_characters
from annotate.messages import tr
from annotate.projects.kinds import Kind
from inference.errors import SchemeError
from inference.schemes import CENTERS, Scheme

BLANK = "blank"


def offered(kind: Kind) -> dict[str, Scheme]:
    """By name. The blank one has a single label, since a node or a head needs one."""
    label: dict[str, Any] = {"name": kind.label_name, "names": tr("Unnamed")}
    if _has_centers(kind):
        label |= {"centers": list(CENTERS), "is_nary": True}
    blank = Scheme.from_dict({"name": BLANK, "labels": [label]})
    return {one.name: one for one in (kind.default_scheme, *kind.other_schemes, blank)}


def scheme_for(kind: Kind, given: Any) -> Scheme:
    """From the name of one that is offered, or from JSON."""
    if not isinstance(given, str):
        return checked(kind, Scheme.from_dict(given))
    if scheme := offered(kind).get(given):
        return scheme
    raise SchemeError(
        tr(
            "This kind of project has no scheme “{name}”. It has: {names}",
            name=given[:100],
            names=", ".join(offered(kind)),
        )
    )


def named_or_read(kind: Kind, given: str) -> Scheme:
    """From a command's argument: the name of one that is offered, or a file."""
    if not (path := Path(given)).suffix:
        return scheme_for(kind, given)
    return checked(kind, read_scheme(File(path.name, lambda: path.open("rb"))))


def checked(kind: Kind, scheme: Scheme) -> Scheme:
    for text in _texts(scheme.to_dict()):
        check_characters(text, tr("The scheme"))
    if _has_centers(kind) and (scheme.roles or scheme.events):
        raise SchemeError(tr("Only a project of judgments has roles and event types."))
    for label in scheme.all_labels:
        name, key = label.name, label.key
        if name != " ".join(name.split()):
            raise SchemeError(
                tr("The name “{name}” has a line break, a tab or a space too many.", name=name)
            )
        if _has_centers(kind) and not label.centers:
            raise SchemeError(
                tr("The relation “{name}” must allow at least one nuclearity.", name=name)
            )
        if label.centers and not _has_centers(kind):
            raise SchemeError(
                tr("“{name}” is a relation, and this project has no trees.", name=name)
            )
        reserved = kind.schemes.reserved_keys(scheme, scheme.layer_of(name) or "labels")
        if key and (key.isspace() or key.lower() in reserved):
            raise SchemeError(
                tr("“{name}” cannot have the key “{key}”: the editor uses it.", name=name, key=key)
            )
    kind.schemes.check(scheme)
    return scheme


def _has_centers(kind: Kind) -> bool:
    return bool(kind.default_scheme.labels[0].centers)


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for one in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _texts(one)
