"""Trains a clause parser on GCDT, and scores it on the documents that it has not seen.

Usage: python -m benchmarks.clauses GCDT --out FOLDER [--folds 5 | --all] [--set KEY=VALUE ...]

By default it trains on GCDT/train and scores GCDT/dev. --all makes the starter, and scores nothing.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from annotate.formats.article import Article
from annotate.formats.files import find_files
from annotate.formats.readers import read_articles
from benchmarks.caching import add_cache_argument
from inference.cache import Cache
from inference.discourse.article_parser import ArticleParser
from inference.discourse.clauses.config import ClauseConfig
from inference.discourse.clauses.training import fit, run_together
from inference.discourse.long.scoring import SENTENCE, breaks_of
from inference.discourse.parseval import parseval, span_reliability
from inference.discourse.segments import Segment
from inference.discourse.tree import Example
from inference.runs import Run
from inference.schemes import GCDT


def read_trees(folder: Path) -> list[Example]:
    """In the order of their names, which begin with the genre."""
    trees = []
    for one in read_articles(find_files([folder]), scheme=GCDT, unit="clause"):
        assert isinstance(one, Article), one
        assert one.labels
        trees.append(Example("", one.paragraphs, one.labels.nodes, segments=one.segments))
    return trees


def lone_sentences(tree: Example) -> Iterator[Example]:
    """Every third of the sentences that are nodes, each as a text of its own."""
    assert tree.segments
    stops = breaks_of(tree.paragraphs, tree.segments) >= SENTENCE
    spans = [node.span for node in tree.nodes]
    whole = [(a, z) for a, z in spans if stops[a - 1] and stops[z] and not stops[a:z].any()]
    for first, last in whole[::3]:
        own = tree.segments[first - 1 : last]
        start, before = own[0].start, first - 1
        nodes = [
            replace(node, children=tuple((a - before, z - before) for a, z in node.children))
            for node in tree.nodes
            if first <= node.span[0] and node.span[1] <= last
        ]
        text = tree.paragraphs[own[0].paragraph - 1][start : own[-1].end]
        segments = [Segment(1, one.start - start, one.end - start) for one in own]
        yield Example("", [text], nodes, segments=segments)


def attempts(
    parser: ArticleParser, trees: Sequence[Example], cache: Cache | None
) -> Iterator[tuple[str, tuple[Example, Example]]]:
    for tree in trees:
        for layout, right in (("paragraphs", tree), ("no paragraphs", run_together(tree))):
            for start, segments in (("segments", right.segments), ("text", None)):
                parse = parser.parse(right.paragraphs, segments=segments, cache=cache)
                found = replace(right, nodes=parse.nodes, segments=parse.segments)
                yield f"from {start}, {layout}", (found, right)
        for right in lone_sentences(tree):
            parse = parser.parse(right.paragraphs, segments=right.segments, cache=cache)
            yield "from segments, a sentence alone", (replace(right, nodes=parse.nodes), right)


def main() -> None:
    arguments = argparse.ArgumentParser()
    arguments.add_argument("gcdt", type=Path)
    arguments.add_argument("--out", type=Path, required=True)
    arguments.add_argument("--folds", type=int)
    arguments.add_argument("--all", action="store_true")
    arguments.add_argument("--set", nargs="+", default=[])
    add_cache_argument(arguments)
    options = arguments.parse_args()
    settings = (setting.split("=") for setting in options.set)
    config = ClauseConfig(**{key: json.loads(value) for key, value in settings})
    train, dev = read_trees(options.gcdt / "train"), read_trees(options.gcdt / "dev")
    trees, parts = train + dev, [[] if options.all else dev]
    if options.folds:
        parts = [trees[fold :: options.folds] for fold in range(options.folds)]
    pairs: dict[str, list[tuple[Example, Example]]] = {}
    for tested in parts:
        taught = [tree for tree in trees if tree not in tested]
        parser = fit(taught, config, Run(out=options.out, cache=options.cache))
        for way, pair in attempts(parser, tested, options.cache):
            pairs.setdefault(way, []).append(pair)
    print("| | segmentation | Span | Nuclearity | Relation | calibration error |")
    print("|---|---|---|---|---|---|")
    for way, own in pairs.items():
        f = parseval(own, GCDT)
        cells = [f"{one:.1f}" for one in (f.segmentation, f.span, f.nuclearity, f.relation)]
        print(f"| {way} | {' | '.join(cells)} | {span_reliability(own).error:.3f} |")


if __name__ == "__main__":
    main()
