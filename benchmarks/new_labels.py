"""Whether the first retraining learns labels that the starter does not know.

    python -m benchmarks.new_labels MCDTB_FOLDER HEADS_FOLDER

Each label gets another name, so that none maps onto a starter's. Both starters have seen the
training texts, and the parser's has seen the dev texts too, under the old names.
"""

import json
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

from benchmarks.caching import add_cache_argument
from benchmarks.treebank import read_treebank, trained
from inference import load_parser, load_tagger
from inference.discourse.config import Config
from inference.discourse.decoding.building import build
from inference.discourse.examples import Corpus
from inference.discourse.trees import metrics
from inference.encoder.cache import Cache
from inference.predicate import adapting as head_adapting
from inference.predicate import metrics as head_metrics
from inference.predicate import training as head_training
from inference.predicate.units import Example, Unit
from inference.schemes import HEADS, MCDTB, Scheme

ARTICLES, SENTENCES = 40, 150


def renamed(scheme: Scheme) -> Scheme:
    labels = [one.to_dict() | {"name": f"x{one.name}", "form": None} for one in scheme.labels]
    data = scheme.to_dict() | {"labels": labels, "default": f"x{scheme.default}"}
    return Scheme.from_dict(data | {"default_list": None})


def trees(folder: Path, cache: Cache) -> None:
    scheme, starter = renamed(MCDTB), load_parser()
    taught, tested = (
        [replace(e, nodes=[replace(n, relation=f"x{n.relation}") for n in e.nodes]) for e in part]
        for part in (read_treebank(folder / "train")[:ARTICLES], read_treebank(folder / "dev"))
    )
    corpus = Corpus(examples=taught)
    parsers = {
        "the starter": starter,
        "retrained": trained(corpus, starter.config, cache, parent=starter, scheme=scheme),
        "from nothing": trained(corpus, Config(), cache, scheme=scheme),
    }
    for name, parser in parsers.items():
        built = (build(one, onto=scheme)[0] for one in parser.score_all(tested, cache=cache))
        found = metrics.score(zip(built, (example.nodes for example in tested), strict=True))
        print(f"parser, {name}: Span {found.span:.1f}, Relation {found.relation:.1f}", flush=True)


def read_sentences(file: Path) -> list[Example]:
    examples = []
    for fields in map(json.loads, file.read_text(encoding="utf-8").splitlines()[:SENTENCES]):
        units = [Unit.from_dict(u | {"pattern": f"x{u['pattern']}"}) for u in fields["units"]]
        examples.append(Example(fields["text"], units, fields["document"]))
    return examples


def heads(folder: Path, cache: Cache) -> None:
    scheme, starter = renamed(HEADS), load_tagger()
    taught, tested = (read_sentences(folder / f"{part}.jsonl") for part in ("train", "dev"))
    encodings = starter.encode(
        [one.text for e in (*taught, *tested) for one in (e, *e.by_unit())], cache=cache
    )
    parent, config = head_adapting.adapt(starter, scheme), starter.config
    taggers = {
        "the starter": parent,  # with no weights for patterns, it gives the first: the default
        "retrained": head_training.train(
            taught, encodings, config, parent=parent, scheme=parent.scheme
        ),
        "from nothing": head_training.train(taught, encodings, config, scheme=scheme),
    }
    for name, tagger in taggers.items():
        found = head_metrics.score(head_metrics.answers(tagger, tested, encodings, split=True))
        print(f"tagger, {name}: F {found.f:.1f}, pattern {found.pattern:.1f}", flush=True)


if __name__ == "__main__":
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("mcdtb", type=Path)
    arguments.add_argument("heads", type=Path)
    add_cache_argument(arguments)
    given = arguments.parse_args()
    trees(given.mcdtb, given.cache)
    heads(given.heads, given.cache)
