"""An edit of a scheme: the scheme that it gives, and where the uses of each old label go."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.kinds import UNLABELLED, Kind
from annotate.projects.relabelling import Relabelling
from annotate.projects.schemes import checked
from inference.errors import SchemeError
from inference.schemes import ALL, Label, Scheme


@dataclass(frozen=True)
class Edit:
    before: Scheme
    change: Relabelling
    narrowed: list[str]  # the labels that stay, and allow less than they did
    steps: list[Relabelling]  # that work has to follow. Each makes a version of the scheme
    restores: int | None = None  # the version whose labels come back, if it is an undoing

    @property
    def after(self) -> Scheme:
        return self.change.scheme

    @cached_property
    def added(self) -> list[str]:
        """The labels that are made from none of the earlier ones."""
        change = self.change
        made = {change.name(name) for name in names_of(self.before) if name not in change.retired}
        return [name for name in names_of(self.after) if name not in made]

    @property
    def carries(self) -> bool:
        """Whether labels that were made before it may have to change."""
        return bool(self.steps)


def names_of(scheme: Scheme) -> list[str]:
    """Of its labels, roles and event types."""
    return [label.name for label in scheme.all_labels]


def plan(
    kind: Kind, scheme: Any = None, moves: Mapping[str, str] = {}, retire: Collection[str] = ()
) -> Edit:
    """`scheme` is the whole of the new one, as JSON. A label that it lacks is moved, or retired.

    Without it, a move to a name that no label has is a renaming, and any other is a merging.
    """
    before = kind.scheme
    moves = {before.label(old).name: new for old, new in moves.items() if old != new}
    if both := {before.label(name).name for name in retire}.intersection([*moves, *moves.values()]):
        raise SchemeError(tr("“{name}” cannot be both moved and retired.", name=min(both)))
    if retire and scheme is not None:
        raise SchemeError(tr("To retire a label from a whole new scheme, leave it out."))
    data = _edited(before, moves, retire) if scheme is None else scheme
    after = Scheme.from_dict(_with_defaults(data, moves))
    for old, new in moves.items():
        if after.layer_of(after.label(new).name) != before.layer_of(old):
            raise SchemeError(
                tr("“{old}” cannot become “{new}”, a label of another sort.", old=old, new=new)
            )
    former = {old: moves.get(new, new) for old, new in before.former.items()} | moves
    former = {
        old: new for old, new in former.items() if after.layer_of(new) and not after.layer_of(old)
    }
    after = checked(kind, replace(after, former=dict(sorted(former.items()))))

    gone = (name for name in names_of(before) if before.layer_of(name) != after.layer_of(name))
    retired = [name for name in gone if name not in moves]
    moves |= {
        name: _fallback(before[name], after) if name in before else UNLABELLED for name in retired
    }
    pairs = [(old, after[moves.get(old.name, old.name)]) for old in before.labels]
    change = Relabelling(
        scheme=after,
        moves=moves,
        retired=retired,
        splits_lists=any(old.is_nary > new.is_nary for old, new in pairs),
    )
    narrowed = [old.name for old, new in pairs if old.name not in moves and is_narrower(new, old)]
    return Edit(before, change, narrowed, [change] if moves or narrowed else [])


def most_similar(label: Label, sources: Iterable[Label]) -> Label:
    """Of the labels that were merged into this one, the most similar."""
    fields = label.to_dict()

    def likeness(source: Label) -> tuple[bool, int]:
        same = sum(fields[key] == value for key, value in source.to_dict().items())
        return source.name == label.name, same

    return max(sources, key=likeness)


def _edited(before: Scheme, moves: Mapping[str, str], retire: Collection[str]) -> Json:
    staying = {name for name in names_of(before) if name not in moves and name not in retire}
    layers: dict[str | None, dict[str, Json]] = {layer: {} for layer in before.layers}
    for label in before.all_labels:
        labels = layers[before.layer_of(label.name)]
        old, new = label.name, moves.get(label.name, label.name)
        if old in staying or (old in moves and new not in staying):
            # People see the name itself, until it is given a wording.
            names = {key: new if shown == old else shown for key, shown in label.names.items()}
            labels.setdefault(new, label.to_dict() | {"name": new, "names": names})
    return before.to_dict() | {str(layer): list(one.values()) for layer, one in layers.items()}


def _with_defaults(data: Any, moves: Mapping[str, str]) -> Any:
    """A default follows its renamed label. If that is gone or unfit, the first fit one is used."""
    if not (isinstance(data, dict) and isinstance(data.get("labels"), list)):
        return data
    labels = [one for one in data["labels"] if isinstance(one, dict)]
    names = [one.get("name") for one in labels]
    lists = [one.get("name") for one in labels if one.get("is_nary")]

    def among(fitting: list[Any], key: str) -> Any:
        name = moves.get(str(data.get(key)), data.get(key))
        return next((one for one in (data.get(key), name) if one in fitting), None)

    defaults = {"default": among(names, "default"), "default_list": among(lists, "default_list")}
    return data | defaults | {"former": None}


def _fallback(label: Label, scheme: Scheme) -> str:
    return (label.center == ALL and scheme.default_list) or scheme.default


def is_narrower(new: Label, old: Label) -> bool:
    return old.is_nary > new.is_nary or not set(old.centers) <= set(new.centers)
