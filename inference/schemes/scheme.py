"""A scheme, its categories and its labels. `to_dict` gives what the browser and the files hold."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from inference.errors import Message, SchemeError
from inference.messages import tr
from inference.schemes.fields import MAX_NAME, Fields

LEFT, RIGHT, ALL = 1, 2, 3  # the values of Center: which children are nuclei
CENTERS = (LEFT, RIGHT, ALL)
GREY = "#47565a"
Layer = Literal["labels", "roles", "events"]  # one of a scheme's lists
BUILTIN = ("mcdtb", "gcdt", "heads", "arguments")


@dataclass(frozen=True, kw_only=True)
class Category:
    name: str
    names: Message = field(hash=False)
    colour: str

    @classmethod
    def from_dict(cls, data: Any) -> "Category":
        fields = Fields(data)
        name = fields.name("name")
        return cls(name=name, names=fields.wording("names", name), colour=fields.colour(GREY))


@dataclass(frozen=True)
class Form:
    """How a head of some pattern looks. `inference.predicate.patterns` applies it."""

    test: Literal["repeats", "contains", "ends_with"]
    characters: str = ""

    @classmethod
    def from_dict(cls, data: Any) -> "Form":
        fields = Fields(data)
        test = fields.get("test")
        if test not in ("repeats", "contains", "ends_with"):
            raise SchemeError(tr("A form's “test” must be repeats, contains or ends_with."))
        return cls(test, fields.name("characters") if fields.get("characters") else "")


@dataclass(frozen=True, kw_only=True)
class Label:
    """A relation, pattern, role or event type. Only a relation has Centers, a pattern a form."""

    name: str  # as annotations and files have it
    category: str | None
    names: Message = field(hash=False)  # as people see it
    definitions: Message = field(hash=False)
    examples: Message = field(hash=False)
    key: str | None  # on the keyboard
    colour: str
    centers: tuple[int, ...]  # those that it allows
    center: int | None  # its usual one
    is_nary: bool  # it may have more than two children, if all are nuclei
    in_abstract: bool  # its satellite adds to a suggested abstract
    form: Form | None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"centers": list(self.centers)}

    @classmethod
    def from_dict(cls, data: Any) -> "Label":
        fields = Fields(data)
        name, centers, key = fields.name("name"), fields.get("centers", []), fields.get("key")
        if not isinstance(centers, list) or not all(map(_is_center, centers)):
            raise SchemeError(tr("“centers” must be a list of some of 1, 2 and 3."))
        center = fields.get("center", centers[0] if centers else None)
        if center is not None and not (_is_center(center) and center in centers):
            raise SchemeError(tr("“center” must be one of its “centers”."))
        is_nary = fields.flag("is_nary")
        if is_nary and ALL not in centers:
            raise SchemeError(tr("“is_nary” can be true only if “centers” holds 3."))
        if key is not None and not (isinstance(key, str) and len(key) == 1):
            raise SchemeError(tr("“key” must be one character."))
        return cls(
            name=name,
            category=fields.optional_name("category"),
            names=fields.wording("names", name),
            definitions=fields.wording("definitions"),
            examples=fields.wording("examples"),
            key=key,
            colour=fields.colour(GREY),
            centers=tuple(sorted(set(centers))),
            center=center,
            is_nary=is_nary,
            in_abstract=fields.flag("in_abstract"),
            form=None if fields.get("form") is None else Form.from_dict(fields.get("form")),
        )


@dataclass(frozen=True, kw_only=True)
class Scheme:
    """A trained model's outputs are in the order of its own scheme's labels."""

    name: str
    categories: tuple[Category, ...] = field(repr=False)
    labels: tuple[Label, ...] = field(repr=False)
    default: str  # of a new node with two children, or of a head that has no pattern's form
    default_list: str | None  # of a new node with more; None if no label is n-ary
    # The names that were renamed or merged away, each with the label that it became.
    former: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)
    roles: tuple[Label, ...] = field(default=(), repr=False)  # of a head's arguments
    events: tuple[Label, ...] = field(default=(), repr=False)  # a head's types of event

    def __post_init__(self) -> None:
        if not self.labels:
            raise SchemeError(tr("A scheme needs at least one label."))
        categories = [category.name for category in self.categories]
        _check_distinct("name", [label.name for label in self.all_labels])
        _check_distinct("name", categories)
        _check_distinct("key", [label.key.lower() for label in self.all_labels if label.key])
        for label in self.all_labels:
            if label.category not in (None, *categories):
                name, category = label.name, label.category
                raise SchemeError(
                    tr(
                        "The category of “{name}”, “{category}”, is not among “categories”.",
                        name=name,
                        category=category,
                    )
                )
        if self.default not in self:
            raise SchemeError(tr("“default” must name a label."))
        if self.default_list not in (self.nary or (None,)):
            raise SchemeError(tr("“default_list” must name an n-ary label."))
        names = {label.name for label in self.all_labels}
        if any(old in names or new not in names for old, new in self.former.items()):
            raise SchemeError(tr("“former” must lead from names that no label has to labels."))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(label.name for label in self.labels)

    @cached_property
    def role_names(self) -> tuple[str, ...]:
        return tuple(role.name for role in self.roles)

    @cached_property
    def event_names(self) -> tuple[str, ...]:
        return tuple(event.name for event in self.events)

    @property
    def all_labels(self) -> tuple[Label, ...]:
        return (*self.labels, *self.roles, *self.events)

    @cached_property
    def layers(self) -> dict[Layer, tuple[str, ...]]:
        return {"labels": self.names, "roles": self.role_names, "events": self.event_names}

    def layer_of(self, name: str) -> Layer | None:
        return next((layer for layer, names in self.layers.items() if name in names), None)

    def label(self, name: str) -> Label:
        """Of any layer."""
        others = (one for one in (*self.roles, *self.events) if one.name == name)
        return next(others, None) or self[name]

    @cached_property
    def nary(self) -> tuple[str, ...]:
        """The names of the labels that may have more than two children."""
        return tuple(label.name for label in self.labels if label.is_nary)

    @cached_property
    def _by_name(self) -> dict[str, Label]:
        return {label.name: label for label in self.labels}

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._by_name

    def __getitem__(self, name: str) -> Label:
        if name not in self:
            shown, scheme, known = str(name)[:MAX_NAME], self.name, ", ".join(self.names)
            raise SchemeError(
                tr(
                    "“{shown}” is not a label of the scheme “{scheme}”. Its labels are {known}.",
                    shown=shown,
                    scheme=scheme,
                    known=known,
                )
            )
        return self._by_name[name]

    def current(self, name: str) -> str | None:
        """The label that has this name, or once had it."""
        return self._current(name, self.names)

    def current_role(self, name: str) -> str | None:
        return self._current(name, self.role_names)

    def current_event(self, name: str) -> str | None:
        return self._current(name, self.event_names)

    def _current(self, name: str, names: tuple[str, ...]) -> str | None:
        name = self.former.get(name, name)
        return name if name in names else None

    def index(self, name: str) -> int:
        return self.names.index(self[name].name)

    def usual_center(self, name: str) -> int:
        return self[name].center or LEFT

    def is_list(self, name: str, center: int) -> bool:
        """Whether a node with this relation and Center may have more than two children."""
        return name in self.nary and center == ALL

    def differences(self, other: "Scheme") -> list[str]:
        """The labels that only one has, or that allow other Centers or numbers of children.

        Nothing else decides whether an annotation is valid, so nothing else counts.
        """
        ours, theirs = (
            {label.name: (label.centers, label.is_nary) for label in scheme.labels}
            for scheme in (self, other)
        )
        return [name for name in ours | theirs if ours.get(name) != theirs.get(name)]

    def require_match(self, other: "Scheme", what: Message) -> None:
        """Raise SchemeError if they differ. `what` has the `other` scheme: "The model", say."""
        if differing := ", ".join(self.differences(other)):
            needed, found = self.name, other.name
            raise SchemeError(
                tr(
                    "Its scheme “{found}” does not match the scheme “{needed}” that is needed "
                    "here. These labels are in only one of them, or have other rules: "
                    "{differing}.",
                    found=found,
                    needed=needed,
                    differing=differing,
                )
            ).at(what)

    def to_dict(self) -> dict[str, Any]:
        optional = {
            "former": dict(self.former),
            "roles": [role.to_dict() for role in self.roles],
            "events": [event.to_dict() for event in self.events],
        }
        return {
            "name": self.name,
            "categories": [asdict(category) for category in self.categories],
            "labels": [label.to_dict() for label in self.labels],
            "default": self.default,
            "default_list": self.default_list,
        } | {key: value for key, value in optional.items() if value}

    def to_rules(self) -> dict[str, Any]:
        """The part of `to_dict` that building a tree needs, without words, colours or keys."""
        labels = [
            {
                "name": one.name,
                "centers": [*one.centers],
                "center": one.center,
                "is_nary": one.is_nary,
            }
            for one in self.labels
        ]
        defaults = {"default": self.default, "default_list": self.default_list}
        named = {"roles": self.role_names, "events": self.event_names}
        parts = {key: [{"name": name} for name in names] for key, names in named.items() if names}
        return {"name": self.name, "labels": labels, **defaults, **parts}

    @classmethod
    def from_dict(cls, data: Any) -> "Scheme":
        """A scheme needs a name and labels, and a label a name. The rest has defaults."""
        try:
            fields = Fields(data)
            labels = fields.each("labels", Label.from_dict)
            first_list = next((label.name for label in labels if label.is_nary), None)
            return cls(
                name=fields.name("name"),
                categories=fields.each("categories", Category.from_dict),
                labels=labels,
                default=fields.optional_name("default") or (labels[0].name if labels else ""),
                default_list=fields.optional_name("default_list") or first_list,
                former=fields.names("former"),
                roles=fields.each("roles", Label.from_dict),
                events=fields.each("events", Label.from_dict),
            )
        except SchemeError as error:
            raise error.at(tr("The scheme")) from None


def _is_center(value: Any) -> bool:
    return type(value) is int and value in CENTERS


def _check_distinct(key: str, values: Iterable[str]) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise SchemeError(
                tr("Two entries have “{value}” as their “{key}”.", value=value, key=key)
            )


def scheme_to_learn(asked: Scheme | None, parents: Scheme | None, default: Scheme) -> Scheme:
    """A model that is trained onward keeps its parent's, whose order its weights are in."""
    if asked and parents:
        asked.require_match(parents, tr("The model to train from"))
    return parents or asked or default


@cache
def builtin(name: str) -> Scheme:
    """One of the schemes that come with Wenmai."""
    if name not in BUILTIN:
        known = ", ".join(BUILTIN)
        raise SchemeError(
            tr("There is no built-in scheme “{name}”. There are: {known}.", name=name, known=known)
        )
    return Scheme.from_dict(json.loads(Path(__file__).with_name(f"{name}.json").read_bytes()))


MCDTB = builtin("mcdtb")
GCDT = builtin("gcdt")
HEADS = builtin("heads")
ARGUMENTS = builtin("arguments")  # the same patterns, and roles
