"""How many of the starter's errors lie among the nodes that the editor marks, by cross-validation.

Usage: python -m benchmarks.doubts MCDTB_FOLDER NEWS_TREES_FOLDER GCDT_FOLDER [--cache DIR]

The marking is that of frontend/src/articles/tree/doubts.ts. A node is wrong if the right tree
has no node of its span with its relation.
"""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.caching import add_cache_argument
from benchmarks.treebank import held_out_scorings
from inference.discourse.decoding.building import build
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.trees.tree import Node

MARKED, LIKELY = 0.2, 0.5


def chance_of(node: Node) -> float:
    return (node.confidence or 0.0) * dict(node.ranking).get(node.relation, 0.0)


def report(articles: Iterable[tuple[Sequence[Node], Scoring]]) -> None:
    marked, rest = list[tuple[float, bool]](), list[tuple[float, bool]]()
    for gold, scoring in articles:
        right = {(node.span, node.relation) for node in gold}
        nodes = sorted(build(scoring)[0], key=chance_of)
        for at, node in enumerate(nodes):
            is_marked = at < round(MARKED * len(nodes)) and chance_of(node) <= LIKELY
            row = chance_of(node), (node.span, node.relation) not in right
            (marked if is_marked else rest).append(row)
    count, errors = len(marked + rest), sum(is_wrong for _, is_wrong in marked + rest)
    print(f"{count} nodes, {errors} wrong\n\n| | of the nodes | of the errors | right | figure |")
    for name, rows in (("marked", marked), ("the rest", rest)):
        wrong = sum(is_wrong for _, is_wrong in rows)
        shares = len(rows) / count, wrong / errors, 1 - wrong / len(rows), fmean(c for c, _ in rows)
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |")


def main() -> None:
    arguments = argparse.ArgumentParser(prog="python -m benchmarks.doubts")
    arguments.add_argument("folders", nargs=3, type=Path)
    add_cache_argument(arguments)
    options = arguments.parse_args()
    mcdtb, news, gcdt = options.folders
    scored = held_out_scorings(mcdtb, news, gcdt, options.cache)
    report((example.nodes, scoring) for example, scoring in scored)


if __name__ == "__main__":
    main()
