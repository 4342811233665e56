"""What boundary regression does in a trained tagger: the heads that change when it is switched off.

Usage: python -m benchmarks.regression SENTENCES.jsonl [--model FOLDER]
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch

from benchmarks.caching import add_cache_argument
from inference import load_tagger
from inference.encoder.cache import Cache
from inference.predicate.batch import Batch
from inference.predicate.metrics import answers
from inference.predicate.tagger import Tagger
from inference.predicate.units import Example, Unit


def read_sentences(file: Path) -> list[Example]:
    lines = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    return [Example(line["text"], list(map(Unit.from_dict, line["units"]))) for line in lines]


def count_changes(tagger: Tagger, units: Sequence[Example], cache: Cache | None) -> Counter[str]:
    encodings = tagger.encode([unit.text for unit in units], cache=cache)
    moving, still = (
        [[unit.head for unit in found] for found, _ in answers(one, units, encodings, split=False)]
        for one in (tagger, tagger.altered(regresses=False))
    )
    counts = Counter(heads=len(units))
    for unit, on, off in zip(units, moving, still, strict=True):
        counts["right"] += on == unit.heads
        counts["changed"] += on != off
        counts["mended"] += off != on == unit.heads
        counts["spoiled"] += on != off == unit.heads
    return counts


@torch.no_grad()
def count_moves(tagger: Tagger, units: Sequence[Example], cache: Cache | None) -> Counter[str]:
    """The generated spans that overlap their head inexactly, and those moved right onto it."""
    encodings, counts = tagger.encode([unit.text for unit in units], cache=cache), Counter[str]()
    for unit in units:
        batch = Batch.of([unit.text], [encodings[unit.text]])
        output = tagger.network(batch)
        for head in torch.tensor(unit.heads) + batch.origins[0]:
            starts, ends = output.generated.T
            inexact = (starts < head[1]) & (head[0] < ends) & (output.generated != head).any(dim=1)
            counts["inexact"] += int(inexact.sum())
            counts["moved onto the head"] += int((output.moved[inexact] == head).all(dim=1).sum())
    return counts


def main() -> None:
    arguments = argparse.ArgumentParser()
    arguments.add_argument("sentences", type=Path)
    arguments.add_argument("--model")
    add_cache_argument(arguments)
    asked = arguments.parse_args()
    tagger = load_tagger(asked.model)
    units = [unit for sentence in read_sentences(asked.sentences) for unit in sentence.by_unit()]
    for count in (count_changes, count_moves):
        print(dict(count(tagger, units, asked.cache)))


if __name__ == "__main__":
    main()
