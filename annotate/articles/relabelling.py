"""A tree, with its pins or a model's rankings, after a change of the scheme.

A browser's draft comes here before it is checked, so what cannot be read is left for the check.
"""

from contextlib import suppress
from typing import Any

from annotate.formats.mcdtb.functions import derive_functions, in_force, read_overrules
from annotate.projects.relabelling import Relabelling
from inference.discourse.trees.relabelling import fit
from inference.discourse.trees.tree import Node, Span, is_span
from inference.errors import TreeError, WenmaiError
from inference.schemes.mapping import map_ranking


def relabel(tree: Any, change: Relabelling) -> Any:
    if not (isinstance(tree, dict) and isinstance(tree.get("nodes"), list)):
        return tree
    nodes, changed = [], {}
    for data in tree["nodes"]:
        if not (made := _successors(data, change)):
            nodes.append(_ranked(data, change))
            continue
        changed[made[0].span] = made
        figures = {key: data[key] for key in ("confidence", "ranking") if key in data}
        for node in made:
            fields = (data if node is made[0] else figures) | node.to_dict()
            nodes.append(_ranked(fields, change, is_void=data["relation"] in change.retired))
    if len(nodes) > len(tree["nodes"]):
        nodes.sort(key=_top_down)
    if changed and tree.get("functions"):
        tree = tree | _functions(tree, nodes)
    if not isinstance(tree.get("pins"), list):
        return tree | {"nodes": nodes}
    pins = [new for pin in tree["pins"] for new in _pins(pin, changed, change)]
    return tree | {"nodes": nodes, "pins": pins}


def _functions(tree: Any, nodes: list[Any]) -> dict[str, Any]:
    """A person's function stays, though the one that it overrules now has another name."""
    with suppress(WenmaiError, LookupError, TypeError, ValueError):
        before, after = (list(map(Node.from_dict, side)) for side in (tree["nodes"], nodes))
        size = len(tree["topics"])
        derived = derive_functions(after, size)
        kept = in_force(read_overrules(tree["functions"]), before, size)
        return {"functions": [one._replace(derived=derived[one.span]).to_dict() for one in kept]}
    return {}


def _read(data: Any) -> Node | None:
    try:
        node = Node.from_dict(data)
    except TreeError:
        return None
    return node if len(node.children) > 1 else None


def _successors(data: Any, change: Relabelling) -> list[Node]:
    """The nodes that replace this one. Empty if it does not change."""
    if not (node := _read(data)) or (name := change.name(node.relation)) not in change.scheme:
        return []
    made = fit(Node(node.children, name, node.center), change.scheme)
    return [] if made == [node] else made


def _top_down(data: Any) -> Span:
    first, last = node.span if (node := _read(data)) else (0, 0)
    return first, -last


def _ranked(data: Any, change: Relabelling, *, is_void: bool = False) -> Any:
    """Rename its ranking. A retired relation's probability is dropped."""
    if not (isinstance(data, dict) and isinstance(data.get("ranking"), list)):
        return data
    if "disagreement" in data:
        data = data | {"disagreement": change.throughout(data["disagreement"], "relation")}
    chances = []
    for entry in () if is_void else data["ranking"]:
        match entry:
            case {"relation": str(name), "confidence": float(chance) | int(chance)}:
                if name not in change.retired and 0 <= chance <= 1:
                    chances.append((change.name(name), chance))
    ranking = [{"relation": n, "confidence": p} for n, p in map_ranking(chances, change.scheme)]
    rest = {key: value for key, value in data.items() if key != "ranking"}
    return rest | {"ranking": ranking} if ranking else rest


def _pins(pin: Any, changed: dict[Span, list[Node]], change: Relabelling) -> list[Any]:
    """The pin, changed to match its node. A retired relation is dropped from it."""
    if not (isinstance(pin, dict) and is_span(pin.get("span"))):
        return [pin]
    if not (made := changed.get((pin["span"][0], pin["span"][1]))):
        return [change.throughout(pin, "relation")]
    first, *chain = (node.to_dict() | {"span": list(node.span)} for node in made)
    facts = [key for key in ("span", "children", "relation", "center") if pin.get(key)]
    if str(pin.get("relation")) in change.retired:
        facts.remove("relation")
    route = {"route": pin["route"]} if "route" in pin else {}
    tails = [{key: node[key] for key in facts} for node in chain if "children" in facts]
    return [{key: first[key] for key in facts} | route, *tails]
