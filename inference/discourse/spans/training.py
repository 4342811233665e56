"""Trains the `fast` recipe, from nothing or onward from a parent model."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import torch
from torch import Tensor

from inference.discourse.config import Config
from inference.discourse.examples import Corpus, Tree, learn, over_paragraphs, phases_of
from inference.discourse.spans import paragraphs
from inference.discourse.spans.boundaries import segmenting_phase
from inference.discourse.spans.clauses import unspaced
from inference.discourse.spans.features import LIKENESS_CUES, Features, Leaves
from inference.discourse.spans.gold import Targets, new_chance
from inference.discourse.spans.network import Batch, Network
from inference.discourse.spans.parser import SpanParser
from inference.discourse.spans.segmented import SegmentedText, read_segmented
from inference.discourse.trees.tree import Example
from inference.encoder.frozen import Encoder, get_encoder
from inference.schemes import Scheme
from inference.training.loop import Phase, seeded
from inference.training.run import Run

DISGUISED, NOISE = 0.8, 0.7  # see `_augmented`


def train(
    corpus: Corpus, config: Config, scheme: Scheme, run: Run, parent: SpanParser | None
) -> SpanParser:
    encoder = get_encoder(config.encoder, device=run.device)
    if parent:
        encoder.check_weights(config, run.progress)
    config = replace(config, encoder_digest=encoder.digest(run.progress))
    prepare = _for_paragraphs if config.unit == "paragraph" else _for_segments
    with seeded(config.seed, one_thread=False):
        network, phases = prepare(corpus, config, scheme, run, encoder, parent)
    inherited = parent.trained_on if parent else frozenset()
    learn(network, phases, corpus, config, scheme, run, inherited=inherited)
    config = replace(config, epochs=phases[-1].epochs)
    return SpanParser(config, network, scheme, encoder, inherited | corpus.fingerprints)


def _start(
    config: Config, scheme: Scheme, parent: SpanParser | None, texts: Sequence[Leaves]
) -> Network:
    width = texts[0].vectors.shape[-1]
    if parent:
        parent.check_width(width)
        return copy.deepcopy(parent.network)
    network = Network(config, width, scheme)
    network.featuriser.fit(texts)
    return network


def _for_paragraphs(
    corpus: Corpus,
    config: Config,
    scheme: Scheme,
    run: Run,
    encoder: Encoder,
    parent: SpanParser | None,
) -> tuple[Network, list[Phase[Tree[Features]]]]:
    def read(examples: Sequence[Example], labels: Scheme | None) -> list[Tree[Leaves]]:
        encodings = paragraphs.encode_all(
            encoder,
            list(map(unspaced, examples)),
            [config.depth],
            cache=run.cache,
            progress=run.progress,
        )
        pairs = zip(encodings, examples, strict=True)
        return [(reading.leaves(), over_paragraphs(example, labels)) for reading, example in pairs]

    parts = [
        read(part, scheme) for part in (corpus.model_labelled, corpus.examples, corpus.watched)
    ]
    parts.append(_both_ways(read(corpus.structures, None)))
    network = _start(
        config, scheme, parent, [leaves for leaves, _ in parts[0] or parts[1] + parts[3]]
    )
    first, main, watched, structures = (
        [(network.featuriser(leaves), gold) for leaves, gold in part] for part in parts
    )
    rows = torch.cat([one.vectors for one, _ in structures or main[:1]])

    def shapes() -> list[Tree[Features]]:
        return [(_augmented(one, rows), gold) for one, gold in structures]

    return network, phases_of(
        config,
        partial(_loss, network, config),
        first=(lambda: first + shapes() + shapes()) if first else None,
        main=lambda: main + shapes() + new_chance().sample(first, min(len(first), len(main) // 2)),
        watched=watched,
        parent=parent,
    )


def _augmented(text: Features, rows: Tensor) -> Features:
    """Augment a text: usually swap in other paragraphs' vectors, and always add noise.

    These texts are few and shown often. So they teach what an outline means, and not their words.
    """
    cues = text.cues.clone()
    cues[:, LIKENESS_CUES] += NOISE * torch.randn(len(cues), len(LIKENESS_CUES))
    others = rows[torch.randint(len(rows), [len(cues)])]
    return text._replace(vectors=others if torch.rand(()) < DISGUISED else text.vectors, cues=cues)


def _both_ways(trees: list[Tree[Leaves]]) -> list[Tree[Leaves]]:
    """People give a title both ways: as a title, and as the first paragraph."""
    return trees + [
        (
            Leaves(
                reading.texts[1:], reading.vectors[1:], reading.breaks[1:], reading.paragraphs[1:]
            ),
            gold.at(range(1, gold.size + 1)),
        )
        for reading, gold in trees
        if not reading.texts[0] and gold.size > 2
    ]


def _for_segments(
    corpus: Corpus,
    config: Config,
    scheme: Scheme,
    run: Run,
    encoder: Encoder,
    parent: SpanParser | None,
) -> tuple[Network, list[Phase[Tree[Features]]]]:
    # A parent has learned to do without paragraph breaks, and encoding twice is slow.
    together = 0.0 if parent else config.run_together
    first, main, watched = (
        read_segmented(part, encoder, config.depth, scheme, run, together=share)
        for part, share in (
            (corpus.model_labelled, 0),
            (corpus.examples, together),
            (corpus.watched, 0),
        )
    )
    network = _start(config, scheme, parent, [ways[0].leaves for ways in first or main])
    if config.unit == "sentence" and not (parent and parent.config.unit == "sentence"):
        for segmenter in network.segmenters:
            segmenter.follow_sentence_rule()

    def drawn(texts: list[list[SegmentedText]]) -> list[SegmentedText]:
        return [ways[-1 if torch.rand(()) < together else 0] for ways in texts]

    def trees(texts: list[list[SegmentedText]]) -> Callable[[], list[Tree[Features]]]:
        return lambda: [tree for one in drawn(texts) for tree in one.draw(network.featuriser)]

    phases = phases_of(
        config,
        partial(_loss, network, config),
        first=trees(first) if first else None,
        main=trees(main),
        watched=[(network.featuriser(one.leaves), one.gold) for [one] in watched],
        parent=parent,
    )
    texts = [first, main][-len(phases) :]
    segmenting = [
        segmenting_phase(network.segmenters, partial(drawn, readings), like=phase)
        for readings, phase in zip(texts, phases, strict=True)
    ]
    return network, [*segmenting, *phases]


def _loss(network: Network, config: Config, trees: Sequence[Tree[Features]]) -> Tensor:
    """The members' mean."""
    texts, golds = zip(*trees, strict=True)
    batch, wrong = Batch(texts), config.wrong_span_weight if network.training else 0
    targets = Targets(golds, [one.links for one in texts], batch.runs, wrong)
    read = [(scorer, scorer(batch)) for scorer in network.scorers]
    losses = [
        targets.split_loss(scorer.split, posts) + targets.label_loss(scorer.labels, posts)
        for scorer, posts in read
    ]
    return torch.stack(losses).mean()
