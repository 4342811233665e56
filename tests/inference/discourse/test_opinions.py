"""Opinions on random scores, against all trees of six paragraphs."""

import math
from dataclasses import dataclass

import numpy as np
import pytest

from inference.discourse.decoding.building import build
from inference.discourse.decoding.opinions import (
    OVERLAP,
    TreeOpinion,
    WeighedScoring,
    aligned,
    evidence,
)
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.trees.tree import Node, binarise
from inference.schemes import GCDT, MCDTB
from inference.trust import WEIGHTS, fit_trust, pooled

TEXT = list("甲乙丙丁戊己")


def all_trees(first=1, last=6):
    if first == last:
        return [[]]
    return [
        [Node(((first, cut), (cut + 1, last)), "Contrast", 3), *left, *right]
        for cut in range(first, last)
        for left in all_trees(first, cut)
        for right in all_trees(cut + 1, last)
    ]


TREES = all_trees()


@dataclass
class Random(Scoring):
    seed: int
    size, scheme, to_bytes = 6, MCDTB, None

    def splits(self, i, k, j):
        return np.random.default_rng(self.seed).normal(size=(7, 7, 7))[i, k, j]

    def label_all(self, families, confidences):
        ranking = ("Elaboration", 0.7), ("Contrast", 0.3)
        pairs = zip(families, confidences, strict=True)
        return [Node(family, "Elaboration", 1, chance, ranking) for family, chance in pairs]

    def chance_of(self, tree):
        chance = 1
        for node in tree:
            (first, cut), (_, last) = node.children
            weights = np.exp(self.splits(first - 1, np.arange(first, last), last))
            chance *= weights[cut - first] / weights.sum()
        return chance


def spans(tree):
    return {node.span for node in binarise(tree)}


def weighed(model, tree, scheme=MCDTB, **trust):
    return WeighedScoring(model, TEXT, [TreeOpinion("他", TEXT, tree, trust)], scheme)


def chances(model, opinion, weight, share=1):
    found = [
        model.chance_of(t) ** share * math.exp(weight * len(spans(t) & spans(opinion)))
        for t in TREES
    ]
    return np.array(found) / sum(found)


@pytest.mark.parametrize("seed", range(3))
def test_confidences_and_evidence_are_those_of_all_trees(seed):
    model, opinion, right = Random(seed), TREES[10 * seed], 7 * seed
    expected = chances(model, opinion, 1.2, share=1 / (1 + 1.2 * OVERLAP))
    for node in build(weighed(model, opinion, span=1.2))[0]:
        holds = [node.span in spans(tree) for tree in TREES]
        assert node.confidence == pytest.approx(expected[holds].sum(), abs=1e-5)
    curve = evidence(weighed(model, opinion), TREES[right])["span"]
    exact = np.log(
        [chances(model, opinion, weight, 1 / (1 + OVERLAP))[right] for weight in WEIGHTS]
    )
    assert curve - curve[0] == pytest.approx(exact - exact[0])


def test_a_source_that_counts_for_nothing_changes_no_tree():
    model = Random(0)
    alone, both = build(model)[0], build(weighed(model, TREES[5], span=0, label=0))[0]
    assert [(n.children, n.relation, n.confidence) for n in both] == [
        (n.children, n.relation, n.confidence) for n in alone
    ]
    assert all(node.disagreement[0] == ("", "Elaboration") for node in both)


def test_trust_rises_with_right_opinions_and_falls_with_random_ones():
    chance = np.random.default_rng(0)
    good, useless = [], []
    for model in map(Random, range(30)):
        right = TREES[chance.choice(len(TREES), p=chances(model, [], 0))]
        good.append(evidence(weighed(model, right), right))
        useless.append(evidence(weighed(model, TREES[chance.integers(len(TREES))]), right))
    assert fit_trust(good)["span"] > 2 > 0.3 > fit_trust(useless)["span"]
    assert pooled([{"span": 2}, {"span": 2}, {"span": 0}], "span") == [1, 1, 0]


def test_an_opinion_names_relations_that_the_model_never_learned():
    tree = [Node(node.children, "causal-cause", 2) for node in TREES[3]]
    nodes = build(weighed(Random(0), tree, GCDT, span=9))[0]
    assert {(node.relation, node.center) for node in nodes} == {("causal-cause", 2)}


def test_an_opinion_on_other_leaves_keeps_the_nodes_that_fit():
    theirs = TreeOpinion("", ["甲 乙", "丙", "丁", "戊己"], all_trees(1, 4)[0], {})
    assert [node.children for node in aligned(theirs, ["甲", "乙", "丙丁", "戊己"])] == [
        ((1, 2), (3, 4))
    ]
