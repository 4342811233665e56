"""Whether correcting and retraining pays, and whether a way of picking texts beats random.

Usage: python -m benchmarks.loop MCDTB_FOLDER OPINIONS [--seeds 3] [--rounds 1] [--cache DIR]

The pool is the articles that have an opinion, less a fifth that each seed leaves out. A parser
starts from 30 of the others, and is scored on the rest of them. In each round it picks 50 of the
pool, and is trained onward on all so far with their right trees, as a project does.
"""

import argparse
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from annotate.picking.ways import Highest, RareLabels, Variety, Way, most_disputed, picks
from benchmarks.caching import add_cache_argument
from benchmarks.treebank import read_treebank, trained
from inference.discourse.config import Config
from inference.discourse.decoding.building import build
from inference.discourse.decoding.corrections import corrections
from inference.discourse.decoding.opinions import TreeOpinion, WeighedScoring
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.examples import Corpus
from inference.discourse.parser import Parser
from inference.discourse.trees.metrics import score
from inference.discourse.trees.tree import Example, Node
from inference.encoder.cache import Cache
from inference.schemes import MCDTB

FIRST, STEP, KEPT = 30, 50, 0.8
# Random is drawn three times a seed, which shows the noise.
WAYS = ("random", "doubt", "disagreement", "length", "rare", "variety", "random", "random")
COMMON = 4  # relations: the others count as rare in the results

Opinions = Mapping[int, Sequence[Node]]  # by the digest of the text


class Result(NamedTuple):
    span: float
    relation: float
    corrections: float  # an article
    paragraphs: float  # of the picked articles
    rare: float  # their nodes with a rare relation


def way_named(
    name: str, pool: Mapping[int, tuple[Example, Scoring]], known: list[Example], given: Opinions
) -> Way:
    """With the figures that a project has of its pool."""
    texts = [text for text, _ in pool.values()]
    trees = (build(scoring)[0] for _, scoring in pool.values())
    match name:
        case "doubt":
            return Highest([-fmean([n.confidence or 0 for n in one[1:]] or [1]) for one in trees])
        case "disagreement":
            weighed = (
                WeighedScoring(
                    scoring,
                    text.paragraphs,
                    [TreeOpinion("other", text.paragraphs, given[text.digest], {})],
                    MCDTB,
                )
                for text, scoring in pool.values()
            )
            drafts = (build(scoring)[0] for scoring in weighed)
            return most_disputed([(sum(bool(n.disagreement) for n in d), len(d)) for d in drafts])
        case "length":
            return Highest([len(text.paragraphs) for text in texts])
        case "rare":
            chances = ([pair for node in tree for pair in node.ranking] for tree in trees)
            return RareLabels(chances, MCDTB.names, relations_of(known))
        case "variety":
            return Variety(*(["".join(one.paragraphs) for one in part] for part in (texts, known)))
    return Highest([random.random() for _ in texts])


def relations_of(articles: Sequence[Example]) -> Counter[str]:
    return Counter(node.relation for one in articles for node in one.nodes)


def run(
    articles: list[Example], given: Opinions, seed: int, rounds: int, cache: Cache
) -> list[tuple[int, str, Result]]:
    random.seed(seed)
    shuffled = random.sample(articles, len(articles))
    pool, others = ([one for one in shuffled if (one.digest in given) == has] for has in (1, 0))
    pool, start, tested = pool[: round(KEPT * len(pool))], others[:FIRST], others[FIRST:]
    common = dict(relations_of(articles).most_common(COMMON))

    def fit(known: list[Example], parent: Parser | None) -> Parser:
        parser: Parser = trained(Corpus(examples=known), Config(seed=seed), cache, parent=parent)
        return parser

    def scored(parser: Parser, rows: Sequence[int]) -> dict[int, tuple[Example, Scoring]]:
        texts = [pool[row] for row in rows]
        pairs = zip(texts, parser.score_all(texts, cache=cache), strict=True)
        return dict(zip(rows, pairs, strict=True))

    def measure(parser: Parser, picked: list[Example]) -> Result:
        assert not any(map(parser.has_seen, tested))
        scorings = parser.score_all(tested, cache=cache)
        pairs = list(zip(scorings, (one.nodes for one in tested), strict=True))
        found = score((build(scoring)[0], right) for scoring, right in pairs)
        return Result(
            found.span,
            found.relation,
            corrections(pairs, reparse=True).total,
            sum(len(one.paragraphs) for one in picked),
            sum(count for name, count in relations_of(picked).items() if name not in common),
        )

    first = fit(start, None)
    results, whole = [(FIRST, "start", measure(first, []))], scored(first, range(len(pool)))
    for name in WAYS:
        parser, known, waiting = first, start, whole
        for number in range(rounds):
            waiting = scored(parser, list(waiting)) if number else waiting
            rows, way = list(waiting), way_named(name, waiting, known, given)
            taken = [rows[at] for at, _ in islice(picks(way, rows), STEP)]
            waiting = {row: one for row, one in waiting.items() if row not in taken}
            known = known + [pool[row] for row in taken]
            parser = fit(known, parser)
            results.append((FIRST + STEP * (number + 1), name, measure(parser, known[FIRST:])))
            print(f"seed {seed}, {len(known)} articles, {name}: {results[-1][2]}", file=sys.stderr)
    return results


def main(folder: Path, opinions: Path, seeds: int, rounds: int, cache: Cache) -> None:
    articles = read_treebank(folder)
    given = {one.digest: one.nodes for one in read_treebank(opinions)}
    by_seed: dict[tuple[int, str], dict[int, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for seed in range(1, seeds + 1):
        for size, name, result in run(articles, given, seed, rounds, cache):
            by_seed[size, name][seed].append(result)
    print("Means, and in brackets each seed's gain over the mean of its random draws")
    for (size, name), found in sorted(by_seed.items(), key=lambda row: row[0][0]):
        cells, drawn = [], by_seed.get((size, "random"), {})
        for at, field in enumerate(Result._fields):
            mean = fmean(one[at] for results in found.values() for one in results)
            gains = (
                f"{one[at] - fmean(other[at] for other in drawn[seed]):+.2f}"
                for seed in drawn
                for one in found[seed]
            )
            cells.append(f"{field} {mean:.2f} ({' '.join(gains)})")
        print(f"{size} articles, {name}", *cells, sep="\n    ")


if __name__ == "__main__":
    arguments = argparse.ArgumentParser()
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("opinions", type=Path)
    arguments.add_argument("--seeds", type=int, default=3)
    arguments.add_argument("--rounds", type=int, default=1)
    add_cache_argument(arguments)
    main(**vars(arguments.parse_args()))
