"""Derives MCDTB's Function attribute, top-down, from the tree."""

from collections.abc import Sequence

from inference.discourse.trees.tree import Node, Span, top_down
from inference.schemes import MCDTB

SATELLITES = {"Summary": "Sumup", "Evaluation": "Comment"}


def derive_functions(nodes: Sequence[Node], size: int) -> dict[Span, str]:
    """The Function of every node and paragraph of a complete tree."""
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
