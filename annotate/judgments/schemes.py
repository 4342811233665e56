"""Which schemes judgments can have, and what a change of the scheme does to their labels."""

from collections import Counter
from typing import Any

from annotate.formats.judgments import bio, brat
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.kinds import UNLABELLED
from annotate.projects.relabelling import Relabelling
from annotate.projects.rules import Counts, SchemeRules
from inference.errors import SchemeError, WenmaiError
from inference.predicate.units import Argument, in_order
from inference.schemes import Layer, Scheme

# A role's key acts only on selected words, so it may be one that the editor uses otherwise.
SELECTION_KEYS = "h[],.?/;"
ARGUMENT_KEYS = "cev,."  # the editor's own, where heads have arguments or event types
REMOVED = tr("Arguments that are removed with their role")


class HeadSchemes(SchemeRules):
    def check(self, scheme: Scheme) -> None:
        _check_patterns(scheme)
        for label in (*scheme.roles, *scheme.events):
            if label.name.lower() in (UNLABELLED, brat.HEAD.lower(), brat.ARGUMENT.lower()):
                raise SchemeError(
                    tr("“{name}” cannot name a role or an event type.", name=label.name)
                )

    def reserved_keys(self, scheme: Scheme, layer: Layer) -> str:
        if layer == "roles":
            return SELECTION_KEYS
        has_more = bool(scheme.roles or scheme.events)
        return super().reserved_keys(scheme, layer) + ARGUMENT_KEYS * has_more

    def relabel(self, data: Any, change: Relabelling) -> Any:
        """A retired role's arguments go. With the last role, so does the list of them."""
        if isinstance(data, list):
            return [self.relabel(one, change) for one in data]
        if not isinstance(data, dict):
            return data
        after = {key: self.relabel(value, change) for key, value in data.items()}
        for key in ("pattern", "event", "role"):
            if isinstance(after.get(key), str):
                after[key] = change.name(after[key])
        if after.get("event") == UNLABELLED:
            del after["event"]
        if isinstance(after.get("cleared"), list):
            after["cleared"] = [change.name(str(role)) for role in after["cleared"]]
        if isinstance(after.get("arguments"), list):
            after["arguments"] = _remaining(after["arguments"])
            if UNLABELLED in change.moves.values() and not change.scheme.roles:
                del after["arguments"]
        return after

    def count_relabelled(self, before: Json, after: Json) -> Counter[str]:
        new = self.kind.facts(after)
        return Counter(
            label
            for span, fact in self.kind.facts(before).items()
            for name, label in fact.items()
            if label not in (UNLABELLED, new.get(span, {}).get(name))
        )

    def side_effects(self, before: Json, after: Json) -> Counts:
        yield REMOVED, len(self.kind.facts(before).keys() - self.kind.facts(after).keys())


def _remaining(arguments: list[Any]) -> list[Any]:
    """In order, and each once: two roles of the same words may have been merged."""
    try:
        by_argument = {Argument.from_dict(one): one for one in arguments}
    except WenmaiError:
        return arguments  # `clean` refuses them
    return [by_argument[one] for one in in_order(by_argument) if one.role != UNLABELLED]


def _check_patterns(scheme: Scheme) -> None:
    """A pattern's name is part of a BIO tag, which is read without regard to case."""
    taken = {bio.NO_PATTERN.lower(), UNLABELLED}
    for name in scheme.names:
        if name.lower() in taken or not bio.TAG.fullmatch(f" B-{name}"):
            raise SchemeError(
                tr(
                    "“{name}” cannot name a pattern. A name is one word of at most 40 "
                    "characters, is not “head” or “none”, and differs from the others by more "
                    "than case.",
                    name=name,
                )
            )
        taken.add(name.lower())
