"""A model's nodes under a scheme that is not the model's own."""

from dataclasses import replace

from inference.discourse.trees.tree import Node
from inference.schemes import ALL, Scheme
from inference.schemes.mapping import map_relation


def relabel(node: Node, scheme: Scheme) -> Node:
    """The node with a relation and Center that the scheme allows for two children."""
    relation, center, ranking = map_relation(node.relation, node.center, node.ranking, scheme)
    return replace(node, relation=relation, center=center, ranking=ranking)


def fit(node: Node, scheme: Scheme) -> list[Node]:
    """Like `relabel`, for any node. A list that can no longer be one becomes a chain of pairs."""
    node = relabel(node, scheme)
    if len(node.children) > 2 and node.relation in scheme.nary:
        return [replace(node, center=ALL)]
    last = node.span[1]
    return [replace(node, children=(child, (child[1] + 1, last))) for child in node.children[:-1]]
