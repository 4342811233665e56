"""Cross-validates the starter parser's training on both treebanks, or makes the starter.

Usage: python -m benchmarks.starter_parser MCDTB_FOLDER GCDT_FOLDER [--members N] [--out FOLDER]

The main networks learn from MCDTB. The section networks learn from GCDT, and from the few of
MCDTB's articles that are long or have headings. With --out, they learn from everything.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks import choosing
from benchmarks.caching import add_cache_argument
from benchmarks.gcdt import read_gcdt
from benchmarks.treebank import read_treebank
from inference.cache import Cache
from inference.discourse.building import build
from inference.discourse.config import Config
from inference.discourse.fast.encoding import Encoding, encode_all
from inference.discourse.fast.parser import FastParser
from inference.discourse.fast.training import SECTION_MEMBERS, add_sections, train
from inference.discourse.folds import assign_folds
from inference.discourse.metrics import reliability, score
from inference.discourse.scoring import AnyScoring, Scoring
from inference.discourse.tree import Example, Node
from inference.encoder import get_encoder

FOLDS = 5

Read = Sequence[tuple[Example, Encoding]]


def fit(news: Read, long: Read, config: Config) -> tuple[FastParser, FastParser]:
    """Without section networks, and with them."""
    plain = train([e for e, _ in news], [own for _, own in news], config)
    both, members = [*news, *long], min(config.members, SECTION_MEMBERS)
    return plain, add_sections(plain, [e for e, _ in both], [o for _, o in both], members=members)


def main(mcdtb: Path, gcdt: Path, members: int, cache: Cache | None, out: Path | None) -> None:
    config, documents = Config(members=members), read_gcdt(gcdt)

    def read(examples: list[Example]) -> Read:
        encodings = encode_all(get_encoder(config.encoder), examples, config, cache=cache)
        return list(zip(examples, encodings, strict=True))

    news = read(read_treebank(mcdtb))
    untitled, titled = (read([d.example(titled=way) for d in documents]) for way in (False, True))
    if out:
        fit(news, [*untitled, *titled], config)[1].save(out)
        return

    found: dict[str, list[tuple[AnyScoring, Sequence[Node]]]] = defaultdict(list)
    for fold, rows in enumerate(assign_folds([example for example, _ in news], FOLDS)):
        aside = range(fold, len(documents), FOLDS)
        parsers = fit(
            [one for row, one in enumerate(news) if row not in rows],
            [one for way in (untitled, titled) for row, one in enumerate(way) if row not in aside],
            config,
        )
        for name, parser in zip((", no section networks", ""), parsers, strict=True):
            for example, encoding in (news[row] for row in rows):
                found[f"MCDTB{name}"].append((parser.score(encoding), example.nodes))
            for row in aside:
                example, encoding = untitled[row]
                right = [node for node in example.nodes if node.span in documents[row].spans]
                found[f"GCDT{name}"].append((parser.score(encoding), right))
    for name, articles in found.items():
        pairs = [(build(scoring)[0], right) for scoring, right in articles]
        scores = score(pairs)
        labels = f", Relation {scores.relation:.1f}" if name.startswith("MCDTB") else ""
        print(
            f"{name:28}{scores.nodes} nodes: Span {scores.span:.1f}{labels}, "
            f"calibration error {reliability(pairs).error:.3f}"
        )
    for name in ("MCDTB", "GCDT"):
        tables = [(one, right) for one, right in found[name] if isinstance(one, Scoring)]
        print(name, choosing.compare(tables))


if __name__ == "__main__":
    arguments = argparse.ArgumentParser()
    arguments.add_argument("mcdtb", type=Path)
    arguments.add_argument("gcdt", type=Path)
    arguments.add_argument("--members", type=int, default=Config.members)
    arguments.add_argument("--out", type=Path)
    add_cache_argument(arguments)
    main(**vars(arguments.parse_args()))
