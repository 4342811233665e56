"""Trains the `paper` recipe: both modules follow random ways of building the right tree."""

import copy
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from inference.discourse.config import PaperConfig
from inference.discourse.decoding.steps import make
from inference.discourse.examples import Corpus, Tree, learn, over_paragraphs, phases_of
from inference.discourse.pointers.network import Article, Network
from inference.discourse.pointers.parser import PointerParser
from inference.discourse.pointers.reading import encode_all, read_pooled
from inference.discourse.spans.gold import Gold, Targets, new_chance
from inference.discourse.trees.pins import Move
from inference.discourse.trees.tree import Example
from inference.encoder.frozen import get_encoder
from inference.schemes import Scheme
from inference.training.loop import seeded
from inference.training.run import Run
from inference.training.tuning import load_for_tuning, save_tuned

SAMPLE = 500  # articles from which a tuned encoder's vectors are standardised


class Choice(NamedTuple):
    """A step to be learned. A gap goes by the paragraph to its left."""

    last: int  # of the sequence's paragraphs
    gaps: list[int]
    split: list[int]  # the one right gap
    combine: list[int]  # all that are right


def derivation(gold: Gold, chance: random.Random) -> list[Choice]:
    """One way to the tree. Some nearly always split, some combine, and most mix the two.

    In a parse both decoders see every step, so either module must be ready for any of these.
    """
    gap_of = {(i + 1, j): k for i, k, j in gold.divisions()}
    stack, splitting = [[(n, n) for n in range(1, gold.size + 1)]], chance.random()
    choices = []
    while stack:
        if len(units := stack.pop()) > 2:
            top = gap_of[units[0][0], units[-1][1]]
            lowest = [left[1] for left, right in pairwise(units) if (left[0], right[1]) in gap_of]
            choices.append(Choice(units[-1][1], [end for _, end in units[:-1]], [top], lowest))
            is_split = chance.random() < splitting
            stack += make(
                Move("split", top) if is_split else Move("combine", chance.choice(lowest)), units
            )[1]
    return choices


def train(
    corpus: Corpus, config: PaperConfig, scheme: Scheme, run: Run, parent: PointerParser | None
) -> PointerParser:
    encoder = parent.encoder if parent else get_encoder(config.encoder, device=run.device)
    if parent:
        encoder.check_weights(config, run.progress)
    tuned = None
    if config.tuned_layers or (parent and parent.config.tuned_layers):
        tuned = load_for_tuning(
            encoder.source, run, tuned_layers=config.tuned_layers, depth=config.depth
        )
    config = replace(config, encoder_digest="" if tuned else encoder.digest(run.progress))

    def trees(examples: Sequence[Example], labels: Scheme | None) -> list[Tree[Example]]:
        return [(example, over_paragraphs(example, labels)) for example in examples]

    first, main, watched = (
        trees(part, scheme) for part in (corpus.model_labelled, corpus.examples, corpus.watched)
    )
    main += trees(corpus.structures, None)
    texts = [example for example, _ in (*first, *main, *watched)]
    frozen = encode_all(
        encoder, texts[:SAMPLE] if tuned else texts, config, run.cache, run.progress
    )
    articles: dict[int, Article] = {}

    def loss(batch: Sequence[Tree[Example]]) -> Tensor:
        examples, golds = zip(*batch, strict=True)
        if not tuned:
            return _loss(network, [articles[id(example)] for example in examples], golds)
        paragraphs = [example.paragraphs for example in examples]
        read = read_pooled(tuned, paragraphs, config)
        return _loss(network, list(map(network.featurise, paragraphs, read)), golds)

    with seeded(config.seed):
        if parent:
            parent.check_width(frozen[0].shape[-1])
            network = copy.deepcopy(parent.network)
        else:
            network = Network(config, frozen[0].shape[-1], scheme)
            network.standardise.fit(frozen[: len(first or main)])
        for text, vectors in zip(texts, () if tuned else frozen, strict=False):
            articles[id(text)] = network.featurise(text.paragraphs, vectors)
        phases = phases_of(
            config,
            loss,
            first=(lambda: first) if first else None,
            main=lambda: main,
            watched=watched,
            parent=parent,
            encoder_rate=config.encoder_rate,
        )
    inherited = parent.trained_on if parent else frozenset()
    learn(network, phases, corpus, config, scheme, run, inherited=inherited, tuned=tuned)
    config = replace(config, epochs=phases[-1].epochs)
    encoder = save_tuned(tuned, run) if tuned else encoder
    return PointerParser(config, network, scheme, encoder, inherited | corpus.fingerprints)


def _loss(network: Network, articles: Sequence[Article], golds: Sequence[Gold]) -> Tensor:
    """Both modules' negative log-likelihoods, and those of the divisions and the labels."""
    runs, split, combine, posts = network(articles)
    targets = Targets(golds, [np.zeros((gold.size + 1, 0), np.intp) for gold in golds], runs)
    total = targets.split_loss(network.divisions, posts.detach()) + targets.label_loss(
        network.labels, posts
    )

    chance = new_chance()
    ways = [derivation(gold, chance) for gold in golds]
    if not (steps := max(map(len, ways))):
        return total
    # The open gaps, then each module's right ones. An article with fewer steps has one gap left.
    masks = np.zeros((3, steps, len(golds), max(gold.size for gold in golds)), bool)
    lasts = np.zeros((steps, len(golds)), np.int64)
    for article, way in enumerate(ways):
        masks[:, len(way) :, article, 0] = True
        for step, (last, *gaps) in enumerate(way):
            lasts[step, article] = last - 1
            for mask, step_gaps in zip(masks, gaps, strict=True):
                mask[step, article, [gap - 1 for gap in step_gaps]] = True
    is_open, *are_right = torch.from_numpy(masks)
    for module, encoded, is_right in zip(
        (network.split, network.combine), (split, combine), are_right, strict=True
    ):
        logs = (
            module(encoded, runs, torch.from_numpy(lasts))
            .masked_fill(~is_open, -torch.inf)
            .log_softmax(dim=2)
        )
        total = total - logs.masked_fill(~is_right, -torch.inf).logsumexp(dim=2).sum()
    return total
