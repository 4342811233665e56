"""MCDTB's pragmatic functions: derived top-down from the tree, unless a person overrules one.

The editor has the same rules, and tests/cases/functions.json holds both to them.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from annotate.messages import tr
from inference.discourse.trees.segments import MAX_UNITS
from inference.discourse.trees.tree import Node, Span, is_span, top_down
from inference.errors import WenmaiError
from inference.schemes import MCDTB, Scheme

SATELLITES = {"Summary": "Sumup", "Evaluation": "Comment"}
MAX_NAME_LENGTH = 100


class Overrule(NamedTuple):
    """A function in place of the `derived` one. It lapses once the tree gives the span another."""

    span: Span
    function: str
    derived: str

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"span": list(self.span)}


def has_functions(scheme: Scheme) -> bool:
    """The rules speak of MCDTB's relations, above all of this one."""
    return "Elaboration" in scheme


def is_name(value: Any) -> bool:
    return isinstance(value, str) and 0 < len(value) <= MAX_NAME_LENGTH and value.isprintable()


def read_overrules(data: Any) -> list[Overrule]:
    refusal = tr(
        "“functions” must be a list. Each entry needs a “span”, its “function”, and the “derived” "
        "function that this replaces."
    )
    if not isinstance(data, list) or len(data) > 2 * MAX_UNITS:
        raise WenmaiError(refusal)
    overrules = []
    for entry in data:
        match entry:
            case {"span": span, "function": function, "derived": derived} if (
                is_span(span) and is_name(function) and is_name(derived)
            ):
                overrules.append(Overrule(tuple(span), function, derived))
            case _:
                raise WenmaiError(refusal)
    return overrules


def in_force(overrules: Iterable[Overrule], nodes: Sequence[Node], size: int) -> list[Overrule]:
    """Those that change something in the tree, one for each span and in order."""
    derived = derive_functions(nodes, size)
    holding = {one.span: one for one in overrules if derived.get(one.span) == one.derived}
    return sorted(one for one in holding.values() if one.function != one.derived)


def derive_functions(nodes: Sequence[Node], size: int) -> dict[Span, str]:
    """The Function of every node and paragraph. An unfinished tree has none."""
    if size > 1 and all(node.span != (1, size) for node in nodes):
        return {}
    functions = {(1, size): "NewsReport" if nodes else "Lead"}
    for node in top_down(nodes):
        in_summary = functions[node.span] in ("Summary", "Sub-Summary")
        functions.update(zip(node.children, _of_children(node, in_summary), strict=True))
    return functions


def _of_children(node: Node, in_summary: bool) -> list[str]:
    is_leaf = [first == last for first, last in node.children]
    opening = node.span[0] == 1
    if node.relation in MCDTB.nary or len(node.children) > 2:
        leaf = "Situation" if all(is_leaf) else "Story-Situation"
        return [leaf if child_is_leaf else "Story" for child_is_leaf in is_leaf]
    if "-" in node.relation and node.relation in MCDTB:
        return node.relation.split("-")
    if node.relation == "Elaboration":
        if not opening:
            left = "Sub-Summary"
        elif is_leaf[0]:
            left = "Lead" if in_summary else "Summary-Lead"
        else:
            left = "Sub-Summary" if in_summary else "Summary"
        return [left, "Situation" if is_leaf[1] else "Story"]
    if is_leaf[0]:
        left = "Lead" if opening else "Situation"
    else:
        left = "Sub-Summary" if in_summary else "Story"
    return [left, SATELLITES.get(node.relation, node.relation)]
