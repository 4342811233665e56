"""What retraining on a dozen corrections learns, and what it costs on other articles.

Usage: python -m benchmarks.retraining MCDTB_FOLDER
"""

import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.treebank import read_treebank
from inference.discourse.config import Config
from inference.discourse.fast.encoding import encode_all
from inference.discourse.fast.parser import FastParser
from inference.discourse.fast.training import train
from inference.discourse.folds import assign_folds
from inference.discourse.metrics import reliability, score
from inference.discourse.tree import Node
from inference.encoder import get_encoder

CORRECTIONS = 12


def main(folder: Path) -> None:
    examples, config = read_treebank(folder), Config()
    encodings = encode_all(get_encoder(config.encoder), examples, config)

    def fit(rows: list[int], config: Config, parent: FastParser | None = None) -> FastParser:
        return train(
            [examples[r] for r in rows], [encodings[r] for r in rows], config, parent=parent
        )

    trees: dict[str, list[tuple[Sequence[Node], Sequence[Node]]]] = defaultdict(list)
    folds = assign_folds(examples, 5)
    for fold in folds:
        parent = fit([row for other in folds if other is not fold for row in other], config)
        random.Random(0).shuffle(shuffled := fold.copy())
        corrected, held_out = shuffled[:CORRECTIONS], shuffled[CORRECTIONS:]
        models = {
            "before": parent,
            "retrained": fit(corrected, config, parent),
            "retrained without the anchor": fit(corrected, replace(config, anchor=0), parent),
        }
        for name, model in models.items():
            for part, rows in (("held out", held_out), ("corrected", corrected)):
                trees[f"{name}, {part}"] += [
                    (model.decode(encodings[row])[0], examples[row].nodes) for row in rows
                ]
    for name, pairs in trees.items():
        scores = score(pairs)
        print(
            f"{name:42}Span {scores.span:5.1f}  Relation {scores.relation:5.1f}  "
            f"calibration error {reliability(pairs).error:.3f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
