"""What boundary regression does in a trained tagger: the heads that change when it is switched off.

Usage: python -m benchmarks.regression SENTENCES.jsonl [--model FOLDER] [--teach FILE --out FOLDER]

With --teach, the model's regression first learns from every third sentence of that file, and
nothing else in the model changes. That brings a tagger of the first release up to date.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.caching import add_cache_argument
from inference import load_tagger
from inference.cache import Cache
from inference.predicate.metrics import answers
from inference.predicate.tagger import Tagger
from inference.predicate.training import encode_all, fit_network
from inference.predicate.units import Example, Unit
from inference.progress import silent
from inference.seeding import repeatable

EPOCHS = 6


def read_sentences(file: Path) -> list[Example]:
    lines = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    return [Example(line["text"], list(map(Unit.from_dict, line["units"]))) for line in lines]


def teach_regression(tagger: Tagger, examples: Sequence[Example], cache: Cache | None) -> None:
    encodings = encode_all(tagger.encoder, examples, tagger.config, cache=cache)
    for name, weight in tagger.network.named_parameters():
        weight.requires_grad_(name.startswith(("regress.", "support")))
    with repeatable(tagger.config.seed):
        config = replace(tagger.config, epochs=EPOCHS)
        fit_network(tagger.network, examples, (), encodings, config, silent)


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


def main() -> None:
    arguments = argparse.ArgumentParser()
    arguments.add_argument("sentences", type=Path)
    arguments.add_argument("--model")
    arguments.add_argument("--teach", type=Path)
    arguments.add_argument("--out", type=Path)
    add_cache_argument(arguments)
    asked = arguments.parse_args()
    tagger = load_tagger(asked.model)
    if asked.teach:
        teach_regression(tagger, read_sentences(asked.teach)[::3], asked.cache)
    if asked.out:
        tagger.save(asked.out)
    units = [unit for sentence in read_sentences(asked.sentences) for unit in sentence.by_unit()]
    print(dict(count_changes(tagger, units, asked.cache)))


if __name__ == "__main__":
    main()
