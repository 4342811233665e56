"""What retraining on a few texts learns of them, and what it does to other texts.

Usage: python -m benchmarks.retraining paragraph MCDTB --model-labelled NEWS_TREES
       python -m benchmarks.retraining clause GCDT

A parent learns from half of the texts. It is retrained on a few of the others, three times over,
and scored on the rest of them. Clause trees are scored from the text alone.
"""

import argparse
import json
import random
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from benchmarks.caching import add_cache_argument
from benchmarks.treebank import read_gcdt, read_treebank, trained
from inference.discourse.config import ClauseConfig, Config
from inference.discourse.examples import Corpus
from inference.discourse.trees.parseval import parseval
from inference.discourse.trees.tree import Example

COUNTS = {"paragraph": (3, 12), "clause": (2, 3)}
DRAWS = 3


def main() -> None:
    arguments = argparse.ArgumentParser()
    arguments.add_argument("unit", choices=COUNTS)
    arguments.add_argument("trees", type=Path)
    arguments.add_argument("--model-labelled", type=Path)
    arguments.add_argument("--set", nargs="+", default=[], metavar="KEY=VALUE")
    add_cache_argument(arguments)
    asked = arguments.parse_args()
    settings = {key: json.loads(value) for key, value in (one.split("=") for one in asked.set)}
    is_clause, cache = asked.unit == "clause", asked.cache
    trees = (read_gcdt if is_clause else read_treebank)(asked.trees)
    first = read_treebank(asked.model_labelled) if asked.model_labelled else []
    config = (ClauseConfig if is_clause else Config)(**settings)
    parent = trained(Corpus(examples=trees[::2], model_labelled=first), config, cache)

    pairs: dict[str, list[tuple[Example, Example]]] = defaultdict(list)
    for count in COUNTS[asked.unit]:
        for draw in range(DRAWS):
            others = random.Random(draw).sample(trees[1::2], len(trees) // 2)
            child = trained(Corpus(examples=others[:count]), parent.config, cache, parent=parent)
            for at, right in enumerate(others):
                for name, model in (("before", parent), ("after", child)):
                    parse = model.parse(right.paragraphs, title=right.title, cache=cache)
                    found = replace(right, nodes=parse.nodes, segments=parse.segments)
                    part = "those" if at < count else "others"
                    pairs[f"{count} texts, on {part}, {name}"].append((found, right))
    for name, scored in pairs.items():
        f = parseval(scored, parent.scheme)
        print(
            f"{name:30}cuts {f.segmentation:5.1f}  Span {f.span:5.1f}  Relation {f.relation:5.1f}"
        )


if __name__ == "__main__":
    main()
