"""Trains the `paper` recipe: each module on its own order of the right tree's nodes."""

import copy
from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from inference.cache import digest
from inference.discourse.config import PaperConfig
from inference.discourse.examples import check_labels, count_nodes, teachable
from inference.discourse.paper.network import Encoded, Network, PointerNetwork
from inference.discourse.paper.parser import PaperParser
from inference.discourse.paper.reading import Reading, read_articles
from inference.discourse.span_scorer import Gold, all_fenceposts, tree_loss
from inference.discourse.tree import Example, Node, Span, binarise
from inference.encoder import source_of
from inference.runs import Run
from inference.schemes import MCDTB, Scheme, scheme_to_learn
from inference.tuning import Course, fine_tune, load_for_tuning, save_tuned


class Choice(NamedTuple):
    """A step to be learned. A gap goes by the paragraph to its left."""

    last: int  # of the sequence's paragraphs
    gaps: list[int]
    right: int


def splits(tree: Sequence[Node]) -> list[Choice]:
    """Top-down, the left part first. Two units are joined without a step."""
    nodes = [node for node in binarise(tree) if node.span[1] - node.span[0] > 1]
    return [Choice(n.span[1], list(range(*n.span)), n.children[0][1]) for n in nodes]


def combines(tree: Sequence[Node]) -> list[Choice]:
    """Bottom-up, a level at a time and from the left, as in the paper's Figure 5."""
    nodes, heights = binarise(tree), dict[Span, int]()
    for node in reversed(nodes):
        heights[node.span] = 1 + max(heights.get(child, 0) for child in node.children)
    order = [n.children[0][1] for n in sorted(nodes, key=lambda n: (heights[n.span], n.span))]
    return [Choice(len(nodes) + 1, sorted(order[at:]), gap) for at, gap in enumerate(order[:-1])]


def train(
    examples: Sequence[Example],
    config: PaperConfig,
    run: Run,
    *,
    parent: PaperParser | None = None,
    watched: Sequence[Example] = (),
    scheme: Scheme | None = None,
) -> PaperParser:
    scheme = scheme_to_learn(scheme, parent.scheme if parent else None, MCDTB)
    check_labels(examples, scheme)
    taught = teachable(examples)
    encoder = load_for_tuning(parent.encoder.source if parent else source_of(config.encoder), run)
    torch.manual_seed(config.seed)
    width = encoder.model.config.hidden_size
    network = copy.deepcopy(parent.network) if parent else Network(config, width, scheme)
    network.to(encoder.model.device)

    def loss(batch: Sequence[Example]) -> Tensor:
        texts = [example.paragraphs for example in batch]
        readings = read_articles(encoder, texts, max_tokens=config.max_tokens)
        pairs = zip(readings, batch, strict=True)
        return torch.stack([_loss(network, reading, e.nodes) for reading, e in pairs]).sum()

    inherited = parent.trained_on if parent else frozenset()
    course = Course(
        identity=digest([asdict(config), sorted(inherited), repr(taught), scheme.names]),
        epochs=config.epochs,
        seed=config.seed,
        rates=(config.learning_rate, config.learning_rate),
        deal=lambda: _deal(taught, config.batch_size),
        loss=loss,
        count=count_nodes,
        watched=[example for example in watched if example.nodes],
    )
    fine_tune(encoder, network, course, run)
    tuned = save_tuned(encoder, run)
    trained_on = inherited.union(example.fingerprint for example in taught)
    return PaperParser(config, network, tuned, trained_on=trained_on)


def _deal(examples: Sequence[Example], size: int) -> list[list[Example]]:
    """One epoch's batches, each of about one length, shuffled."""
    lengths = torch.tensor([sum(map(len, example.paragraphs)) for example in examples])
    batches = torch.split((lengths * (1 + 0.1 * torch.rand(len(lengths)))).argsort(), size)
    return [[examples[row] for row in batches[at]] for at in torch.randperm(len(batches))]


def _loss(network: Network, reading: Reading, tree: Sequence[Node]) -> Tensor:
    split, combine, states = network.read(reading)
    gold = Gold.of(tree, network.scheme)
    candidates = network.candidates(all_fenceposts(gold.size), gold.size)
    return (
        _pointer_loss(network.split, split, splits(tree))
        + _pointer_loss(network.combine, combine, combines(tree))
        + tree_loss(network.structure(states.detach(), candidates)[:, 0].cpu(), gold)
        + _summed(network.relation(states, candidates.pick(gold.rows)).cpu(), gold.relations)
        + _summed(network.center.cpu()[gold.relations], gold.centers)
    )


def _pointer_loss(module: PointerNetwork, encoded: Encoded, choices: Sequence[Choice]) -> Tensor:
    if not choices:
        return torch.zeros(())
    scores = module(encoded, [choice.last for choice in choices]).cpu()
    closed = torch.full_like(scores, -torch.inf)
    for row, choice in zip(closed, choices, strict=True):
        row[[gap - 1 for gap in choice.gaps]] = 0
    return _summed(scores + closed, torch.tensor([choice.right - 1 for choice in choices]))


def _summed(logits: Tensor, right: Tensor) -> Tensor:
    return cross_entropy(logits, right, reduction="sum")
