"""How a person's tree, pins and topic sentences follow the splitting and joining of leaves."""

from collections.abc import Callable, Sequence
from typing import Any

from annotate.articles import summaries
from annotate.projects.corrections import Carried
from annotate.projects.documents import Json
from inference.schemes import Scheme

Span = Sequence[int]


def split(labels: Json, *, number: int, halves: Sequence[str], scheme: Scheme) -> Carried:
    """The new node's relation is a guess, so a person must look."""

    def widen(texts: Json) -> Json:
        topics = list(texts["topics"])
        topic = topics[number - 1]
        is_of_second = topic and topic in halves[1] and topic not in halves[0]
        topics.insert(number - 1 if is_of_second else number, None)
        return {"topics": topics}

    return Carried(summaries.carried(split_leaf(labels, number, scheme), widen), touched=True)


def split_leaf(labels: Json, number: int, scheme: Scheme) -> Json:
    """The halves become a node.

    1   2   3    ->    1  (2  3)  4
    """

    def move(span: Span) -> Span:
        return [span[0] + (span[0] > number), span[1] + (span[1] >= number)]

    pair = {
        "children": [[number, number], [number + 1, number + 1]],
        "relation": scheme.default,
        "center": scheme.usual_center(scheme.default),
    }
    after = _renumbered(labels, move)
    return after | {"nodes": [*after["nodes"], pair]}


def remove_leaf(labels: Json, gone: int) -> Json:
    return _renumbered(
        labels, lambda span: [span[0] - (span[0] > gone), span[1] - (span[1] >= gone)]
    )


def join(labels: Json, *, number: int) -> Carried:
    """The lower of the two leaves the tree, and the joined paragraph takes the other's place.

    Between siblings that decides nothing. Otherwise the text has moved, so a person must look.
    """
    first, second = (_parent_size(labels["nodes"], at) for at in (number, number + 1))
    gone = number if first < second else number + 1
    are_siblings = any(
        [number, number] in node["children"] and [number + 1, number + 1] in node["children"]
        for node in labels["nodes"]
    )

    def narrow(texts: Json) -> Json:
        topics = list(texts["topics"])
        written = [topic for topic in topics[number - 1 : number + 1] if topic is not None]
        topics[number - 1 : number + 1] = ["".join(written) if written else None]
        return {"topics": topics}

    touched = not are_siblings and bool(first or second)
    return Carried(summaries.carried(remove_leaf(labels, gone), narrow), touched)


def _parent_size(nodes: Sequence[Json], leaf: int) -> int:
    """0 for a paragraph that a draft has not joined to any other."""
    parents = (node["children"] for node in nodes if [leaf, leaf] in node["children"])
    return next((int(children[-1][1] - children[0][0] + 1) for children in parents), 0)


def _renumbered(labels: Json, move: Callable[[Span], Span]) -> Json:
    """A node that is left with one child goes, and its pins with it."""

    def children(spans: Sequence[Span]) -> list[Span]:
        return [span for span in map(move, spans) if span[0] <= span[1]]

    nodes, kept = [], set()
    for node in labels["nodes"]:
        if len(moved := children(node["children"])) > 1:
            nodes.append(node | {"children": moved})
            kept.add((node["children"][0][0], node["children"][-1][1]))
    if "functions" in labels:
        moved_functions = (one | {"span": move(one["span"])} for one in labels["functions"])
        labels = labels | {
            "functions": [one for one in moved_functions if one["span"][0] <= one["span"][1]]
        }
    if "pins" not in labels:
        return labels | {"nodes": nodes}
    pins = []
    for pin in labels["pins"]:
        if tuple(pin["span"]) in kept:
            # A route is the parser's way through the old paragraphs. What it decided stays.
            facts: dict[str, Any] = {key: fact for key, fact in pin.items() if key != "route"}
            if "children" in facts:
                facts["children"] = children(pin["children"])
            pins.append(facts | {"span": move(pin["span"])})
    return labels | {"nodes": nodes, "pins": pins}
