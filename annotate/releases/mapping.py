"""Other labels for one export, such as each relation's class. The project keeps its own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.kinds import Kind
from annotate.projects.relabelling import Relabelling
from annotate.work.schemes.edits import plan
from inference.errors import SchemeError
from inference.messages import listed
from inference.schemes import Label, Scheme


def with_classes(scheme: Scheme, mapping: Mapping[str, str]) -> dict[str, str]:
    """Each label that the mapping does not name goes to its class."""
    if moves := {label.name: label.category for label in scheme.all_labels if label.category}:
        return moves | dict(mapping)
    raise SchemeError(tr("The labels of this project's scheme are not in classes."))


def plan_mapping(kind: Kind, mapping: Mapping[str, str]) -> Relabelling:
    """A label allows all that those mapped to it did, so that no tree changes its shape."""
    scheme = kind.scheme
    moves = {scheme.label(old).name: new for old, new in mapping.items() if old != new}
    if both := moves.keys() & moves.values():
        raise SchemeError(
            tr("“{name}” is itself mapped, so no label can be mapped to it.", name=min(both))
        )
    layers = {}
    for layer, names in scheme.layers.items():
        members = defaultdict(list)
        for name in names:
            members[moves.get(name, name)].append(scheme.label(name))
        layers[layer] = [_merged(name, labels, scheme) for name, labels in members.items()]
    return plan(kind, scheme.to_dict() | layers, moves).change


def _merged(name: str, labels: Sequence[Label], scheme: Scheme) -> Json:
    first = next((label for label in labels if label.name == name), labels[0])
    fields = first.to_dict() | {"name": name, "key": None}
    if name != first.name:
        fields["names"] = next((one.names for one in scheme.categories if one.name == name), None)
    if len(labels) == 1:
        return fields
    members = listed([label.name for label in labels])
    return fields | {
        "definitions": tr("Stands for {names}.", names=members),
        "centers": sorted({center for label in labels for center in label.centers}),
        "is_nary": any(label.is_nary for label in labels),
        "form": None,
    }
