"""What a language model's recorded trees add to the parser, and what spoilt ones cost.

Usage: python -m benchmarks.opinions MCDTB NEWS_TREES GCDT OPINIONS [--cache DIR]

Each article is scored by the starter's recipe as trained on the other four folds.
"""

import argparse
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.caching import add_cache_argument
from benchmarks.treebank import held_out_scorings, read_gcdt, read_treebank, trained
from inference.discourse.config import Config
from inference.discourse.decoding.building import build
from inference.discourse.decoding.corrections import corrections
from inference.discourse.decoding.opinions import TreeOpinion, WeighedScoring, evidence
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.examples import Corpus
from inference.discourse.parser import Parser
from inference.discourse.trees.metrics import reliability, score
from inference.discourse.trees.tree import Example, Node
from inference.encoder.cache import Cache
from inference.schemes import MCDTB, Scheme
from inference.trust import USUAL, Trust, fit_trust

FINISHED, DRAWS = 30, 10  # texts that the trust is fitted on, and how often they are drawn


class Case(NamedTuple):
    right: Example
    model: Scoring
    opinion: Sequence[Node]

    def weighed(self, trust: Trust) -> WeighedScoring:
        text = self.right.paragraphs
        return WeighedScoring(self.model, text, [TreeOpinion("", text, self.opinion, trust)], MCDTB)


def random_tree(first: int, last: int, chance: random.Random) -> list[Node]:
    if first == last:
        return []
    cut, label = chance.randrange(first, last), chance.choice(MCDTB.labels)
    node = Node(((first, cut), (cut + 1, last)), label.name, chance.choice(label.centers))
    return [node, *random_tree(first, cut, chance), *random_tree(cut + 1, last, chance)]


def report(name: str, articles: Sequence[tuple[Scoring, Sequence[Node]]]) -> None:
    trees = [(build(scoring)[0], right) for scoring, right in articles]
    found, needed = score(trees), corrections(articles, reparse=True).total
    print(
        f"{name}: Span {found.span:.1f}, Relation {found.relation:.1f}, {needed:.2f} corrections, "
        f"calibration error {reliability(trees).error:.3f}"
    )


def spoil(cases: Sequence[Case], share: float) -> None:
    """That share of the opinions is replaced by random trees."""
    rows = []
    for seed in range(DRAWS):
        chance = random.Random(seed)
        spoilt = [
            case._replace(opinion=random_tree(1, case.model.size, chance))
            if chance.random() < share
            else case
            for case in chance.sample(cases, len(cases))
        ]
        trust = fit_trust(evidence(one.weighed({}), one.right.nodes) for one in spoilt[:FINISHED])
        rest = spoilt[FINISHED:]
        alone = score((build(one.model)[0], one.right.nodes) for one in rest).span
        before, after = (
            score((build(one.weighed(given))[0], one.right.nodes) for one in rest).span
            for given in ({}, trust)
        )
        rows.append((trust["span"], before - alone, after - alone))
    weight, first, later = map(fmean, zip(*rows, strict=True))
    print(
        f"{share:.0%} spoilt: Span {first:+.1f} at first, and {later:+.1f} after {FINISHED} texts "
        f"(at worst {min(row[2] for row in rows):+.1f}), with the weight {weight:.1f}"
    )


def measure(scored: Sequence[tuple[Example, Scoring]], given: Mapping[int, Example]) -> None:
    cases = [Case(one, s, given[one.digest].nodes) for one, s in scored if one.digest in given]
    alone = score((case.opinion, case.right.nodes) for case in cases)
    print(
        f"{len(cases)} articles. The opinion: Span {alone.span:.1f}, Relation {alone.relation:.1f}"
    )
    report("The parser", [(case.model, case.right.nodes) for case in cases])
    for name, trust in (("cautious", {}), ("usual", USUAL)):
        report(f"Both, {name}", [(case.weighed(trust), case.right.nodes) for case in cases])
    halves = cases[::2], cases[1::2]
    fitted = [fit_trust(evidence(one.weighed({}), one.right.nodes) for one in h) for h in halves]
    pairs = zip(halves, reversed(fitted), strict=True)
    others = [(one.weighed(trust), one.right.nodes) for half, trust in pairs for one in half]
    report(f"Both, fitted on the other half {fitted}", others)
    for share in (0, 0.25, 0.5, 0.75, 1):
        spoil(cases, share)


def teach(
    parent: Parser, unseen: Sequence[Example], given: Mapping[int, Example], cache: Cache
) -> None:
    """Retraining on a few finished texts, with and without the opinions on others first."""
    first = [given[one.digest] for one in unseen if one.digest in given]
    rest = [one for one in unseen if one.digest not in given]
    finished, tested = rest[::8], [one for at, one in enumerate(rest) if at % 8]
    print(f"{len(first)} opinions, {len(finished)} finished texts, scored on {len(tested)} others")
    labels = [label.to_dict() | {"name": f"New {label.name}"} for label in MCDTB.labels]
    new = Scheme.from_dict(
        MCDTB.to_dict() | {"labels": labels, "default": None, "default_list": None}
    )
    for prefix, scheme in (("", MCDTB), ("New ", new)):
        people, opinions, right = (renamed(part, prefix) for part in (finished, first, tested))
        for before in ([], opinions):
            corpus = Corpus(examples=people, model_labelled=before)
            parser = trained(corpus, parent.config, cache, parent=parent, scheme=scheme)
            scored = zip(parser.score_all(right, cache=cache), right, strict=True)
            name = f"{prefix}labels, {len(before)} opinions first".capitalize()
            report(name, [(scoring, one.nodes) for scoring, one in scored])


def renamed(examples: Sequence[Example], prefix: str) -> list[Example]:
    return [
        replace(one, nodes=[replace(node, relation=prefix + node.relation) for node in one.nodes])
        for one in examples
    ]


def main(mcdtb: Path, news: Path, gcdt: Path, opinions: Path, cache: Cache) -> None:
    given = {one.digest: one for one in read_treebank(opinions)}
    measure(held_out_scorings(mcdtb, news, gcdt, cache), given)
    examples = read_treebank(mcdtb)
    half = Corpus(
        examples=examples[::2], model_labelled=read_treebank(news), structures=read_gcdt(gcdt)
    )
    teach(trained(half, Config(), cache), examples[1::2], given, cache)


if __name__ == "__main__":
    arguments = argparse.ArgumentParser()
    for name in ("mcdtb", "news", "gcdt", "opinions"):
        arguments.add_argument(name, type=Path)
    add_cache_argument(arguments)
    main(**vars(arguments.parse_args()))
