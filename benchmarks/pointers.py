"""Whether the `paper` recipe learns: SP-PN, CB-PN and BD-PN side by side, trained on a CPU.

Usage: python -m benchmarks.pointers MCDTB_FOLDER [--seeds N ...] [--epochs N] [--fit N]

It trains on four folds of five and scores the last. With --fit, it trains on so many articles and
scores those same ones.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.caching import add_cache_argument
from benchmarks.treebank import read_treebank
from inference.cache import Cache
from inference.discourse.analysis import analyse
from inference.discourse.config import PaperConfig
from inference.discourse.folds import assign_folds
from inference.discourse.metrics import left_joining, score
from inference.discourse.recipes import fit
from inference.discourse.tree import Example, Node, binarise
from inference.runs import Run

ON_A_CPU = PaperConfig(tuned_layers=1, paragraph_tokens=20, batch_size=8)
NAMES = {"split": "SP-PN", "combine": "CB-PN", "both": "BD-PN"}


def usual_tree(size: int, taught: Sequence[Example]) -> Sequence[Node]:
    """Of the trees of this size, the one that shares most spans with the others."""
    trees = [binarise(e.nodes) for e in taught if len(e.paragraphs) == size]
    counts = Counter(node.span for tree in trees for node in tree)
    return max(trees, key=lambda t: sum(counts[n.span] for n in t), default=left_joining(size))


def measure(
    taught: Sequence[Example], tested: Sequence[Example], config: PaperConfig, cache: Cache | None
) -> str:
    with tempfile.TemporaryDirectory() as folder:
        parser = fit(taught, config, Run(out=Path(folder), cache=cache))
        found = analyse(list(zip(parser.score_all(tested), (e.nodes for e in tested), strict=True)))
    spans = ", ".join(f"{NAMES[name]} {row['all']:.1f}" for name, row in found.span.items())
    return (
        f"{spans}; splits {found.choices['split'].share:.1f}%; oracle {found.selector_oracle:.1f}"
    )


def main() -> None:
    arguments = argparse.ArgumentParser()
    arguments.add_argument("mcdtb", type=Path)
    arguments.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    arguments.add_argument("--epochs", type=int, default=5)
    arguments.add_argument("--fit", type=int)
    add_cache_argument(arguments)
    asked = arguments.parse_args()
    examples = read_treebank(asked.mcdtb)
    *folds, last = ([examples[row] for row in fold] for fold in assign_folds(examples, 5))
    taught, tested = [example for fold in folds for example in fold], last
    if asked.fit:
        taught = tested = taught[:: len(taught) // asked.fit][: asked.fit]
    left = score((left_joining(len(e.paragraphs)), e.nodes) for e in tested)
    usual = score((usual_tree(len(e.paragraphs), taught), e.nodes) for e in tested)
    print(f"{len(tested)} articles, {left.nodes} nodes. Joining to the left: {left.span:.1f}.")
    print(f"The usual tree for the length: {usual.span:.1f}.")
    for seed in asked.seeds:
        config = replace(ON_A_CPU, seed=seed, epochs=asked.epochs)
        print(f"Seed {seed}: {measure(taught, tested, config, asked.cache)}", flush=True)


if __name__ == "__main__":
    main()
