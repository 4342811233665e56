"""Cross-validates the starter parser's training on GCDT's documents, as trees of paragraphs.

Usage: python -m benchmarks.long_texts MCDTB NEWS_TREES GCDT [--members N]

Only the nodes that begin and end at paragraph breaks are scored, and not their relations.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from benchmarks.caching import add_cache_argument
from benchmarks.treebank import read_gcdt, read_treebank, trained
from inference.discourse.config import Config
from inference.discourse.examples import Corpus
from inference.discourse.spans.clauses import unspaced
from inference.discourse.trees.metrics import reliability, score
from inference.discourse.trees.tree import Example, Node, binarise
from inference.encoder.cache import Cache

FOLDS = 5


def paragraph_nodes(tree: Example) -> list[Node]:
    assert tree.segments
    first = {at: one.paragraph for at, one in enumerate(tree.segments, 1) if one.start == 0}
    last = {at - 1: number - 1 for at, number in first.items()}
    last[len(tree.segments)] = len(tree.paragraphs)
    ends = (node.span for node in binarise(tree.nodes))
    spans = [(first[a], last[z]) for a, z in ends if a in first and z in last]
    return [Node(((a, a), (a + 1, z)), "", 0) for a, z in spans if a < z]


def main(mcdtb: Path, news: Path, gcdt: Path, members: int, cache: Cache) -> None:
    examples, first, documents = read_treebank(mcdtb), read_treebank(news), read_gcdt(gcdt)
    pairs: list[tuple[Sequence[Node], Sequence[Node]]] = []
    for fold in range(FOLDS):
        taught = [one for at, one in enumerate(documents) if at % FOLDS != fold]
        corpus = Corpus(examples=examples, model_labelled=first, structures=taught)
        parser = trained(corpus, Config(members=members), cache)
        for tree in documents[fold::FOLDS]:
            pairs.append(
                (parser.parse(unspaced(tree).paragraphs, cache=cache).nodes, paragraph_nodes(tree))
            )
        found, error = score(pairs), reliability(pairs).error
        print(f"{found.nodes} nodes: Span {found.span:.1f}, calibration error {error:.3f}")


if __name__ == "__main__":
    arguments = argparse.ArgumentParser()
    for name in ("mcdtb", "news", "gcdt"):
        arguments.add_argument(name, type=Path)
    arguments.add_argument("--members", type=int, default=Config.members)
    add_cache_argument(arguments)
    main(**vars(arguments.parse_args()))
