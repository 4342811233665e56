"""Trains a clause parser on GCDT, and scores it on the documents that it has not seen.

Usage: python -m benchmarks.clauses GCDT [--folds 5] [--only N] [--set KEY=VALUE ...]

With --only, it scores the first N folds.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.caching import add_cache_argument
from benchmarks.treebank import read_gcdt, trained
from inference.discourse.config import ClauseConfig
from inference.discourse.decoding.head_scoring import SENTENCE, breaks_of
from inference.discourse.examples import Corpus
from inference.discourse.parser import Parser
from inference.discourse.spans.segmented import run_together
from inference.discourse.trees.parseval import parseval, span_reliability
from inference.discourse.trees.segments import Segment
from inference.discourse.trees.tree import Example
from inference.encoder.cache import Cache
from inference.schemes import GCDT


def lone_sentences(tree: Example) -> Iterator[Example]:
    """Every third of the sentences that are nodes, each as a text of its own."""
    assert tree.segments
    stops = breaks_of(tree.paragraphs, tree.segments) >= SENTENCE
    spans = [node.span for node in tree.nodes]
    whole = [(a, z) for a, z in spans if stops[a - 1] and stops[z] and not stops[a:z].any()]
    for first, last in whole[::3]:
        inside = tree.segments[first - 1 : last]
        start, before = inside[0].start, first - 1
        nodes = [
            replace(node, children=tuple((a - before, z - before) for a, z in node.children))
            for node in tree.nodes
            if first <= node.span[0] and node.span[1] <= last
        ]
        text = tree.paragraphs[inside[0].paragraph - 1][start : inside[-1].end]
        segments = [Segment(1, one.start - start, one.end - start) for one in inside]
        yield Example("", [text], nodes, segments=segments)


def attempts(
    parser: Parser, trees: Sequence[Example], cache: Cache | None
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
    arguments.add_argument("--folds", type=int, default=5)
    arguments.add_argument("--only", type=int)
    arguments.add_argument("--set", nargs="+", default=[])
    add_cache_argument(arguments)
    options = arguments.parse_args()
    settings = (setting.split("=") for setting in options.set)
    config = ClauseConfig(**{key: json.loads(value) for key, value in settings})
    trees = read_gcdt(options.gcdt)
    parts = [trees[fold :: options.folds] for fold in range(options.only or options.folds)]
    pairs: dict[str, list[tuple[Example, Example]]] = {}
    for tested in parts:
        taught = [tree for tree in trees if tree not in tested]
        parser = trained(Corpus(examples=taught), config, options.cache)
        for way, pair in attempts(parser, tested, options.cache):
            pairs.setdefault(way, []).append(pair)
    print("| | segmentation | Span | Nuclearity | Relation | calibration error |")
    print("|---|---|---|---|---|---|")
    for way, scored in pairs.items():
        f = parseval(scored, GCDT)
        cells = [f"{one:.1f}" for one in (f.segmentation, f.span, f.nuclearity, f.relation)]
        print(f"| {way} | {' | '.join(cells)} | {span_reliability(scored).error:.3f} |")


if __name__ == "__main__":
    main()
