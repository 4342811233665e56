"""Trains the `paper` recipe: each module on its own order of moves, and both on a mixed one."""

import copy
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from inference.cache import digest
from inference.discourse.config import PaperConfig
from inference.discourse.decoding import make
from inference.discourse.examples import check_labels, count_nodes, teachable
from inference.discourse.paper.network import Encoded, Network, PointerNetwork
from inference.discourse.paper.parser import PaperParser
from inference.discourse.paper.reading import read_as_set
from inference.discourse.pins import Move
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


class Lesson(NamedTuple):
    """A `Choice` at which several gaps may be right."""

    last: int
    gaps: list[int]
    rights: list[int]


def mixed(tree: Sequence[Node]) -> tuple[list[Lesson], list[Lesson]]:
    """What each module should do along one random way of splitting and combining to the tree.

    In a parse both decoders see every step, so their own orders alone do not prepare them for it.
    """
    gap_of = {node.span: node.children[0][1] for node in binarise(tree)}
    stack = [[(number, number) for number in range(1, len(gap_of) + 2)]]
    to_split, to_combine = [], []
    while stack:
        if len(units := stack.pop()) <= 2:
            continue
        last, gaps = units[-1][1], [end for _, end in units[:-1]]
        top = gap_of[units[0][0], last]
        lowest = [left[1] for left, right in pairwise(units) if (left[0], right[1]) in gap_of]
        to_split.append(Lesson(last, gaps, [top]))
        to_combine.append(Lesson(last, gaps, lowest))
        move = Move("combine", lowest[int(torch.randint(len(lowest), ()))])
        stack += make(Move("split", top) if torch.rand(()) < 0.5 else move, units)[1]
    return to_split, to_combine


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
    source = parent.encoder.source if parent else source_of(config.encoder)
    encoder = load_for_tuning(source, run, tuned_layers=config.tuned_layers)
    torch.manual_seed(config.seed)
    width = encoder.model.config.hidden_size
    network = copy.deepcopy(parent.network) if parent else Network(config, width, scheme)
    network.to(encoder.device)

    def loss(batch: Sequence[Example]) -> Tensor:
        pairs = zip(network.read_all(read_as_set(encoder, batch, config)), batch, strict=True)
        return torch.stack([_loss(network, *read, e.nodes) for read, e in pairs]).sum()

    inherited = parent.trained_on if parent else frozenset()
    course = Course(
        identity=digest([asdict(config), sorted(inherited), repr(taught), scheme.names]),
        epochs=config.epochs,
        seed=config.seed,
        rates=(config.learning_rate, max(config.learning_rate, config.network_rate)),
        deal=lambda: _deal(taught, config),
        loss=loss,
        count=count_nodes,
        watched=[example for example in watched if example.nodes],
    )
    fine_tune(encoder, network, course, run)
    tuned = save_tuned(encoder, run)
    trained_on = inherited.union(example.fingerprint for example in taught)
    return PaperParser(config, network, tuned, trained_on=trained_on)


def _deal(examples: Sequence[Example], config: PaperConfig) -> list[list[Example]]:
    """One epoch's batches, each of about one length, shuffled."""
    most, size = config.paragraph_tokens, config.batch_size
    lengths = torch.tensor([sum(min(len(text), most) for text in e.paragraphs) for e in examples])
    batches = torch.split((lengths * (1 + 0.1 * torch.rand(len(lengths)))).argsort(), size)
    return [[examples[row] for row in batches[at]] for at in torch.randperm(len(batches))]


def _loss(
    network: Network, split: Encoded, combine: Encoded, states: Tensor, tree: Sequence[Node]
) -> Tensor:
    alone = ([Lesson(*c[:2], [c.right]) for c in order(tree)] for order in (splits, combines))
    to_split, to_combine = zip(alone, mixed(tree), strict=True)
    gold = Gold.of(tree, network.scheme)
    candidates = network.candidates(all_fenceposts(gold.size), gold.size)
    return (
        sum(_pointer_loss(network.split, split, order) for order in to_split)
        + sum(_pointer_loss(network.combine, combine, order) for order in to_combine)
        + tree_loss(network.structure(states.detach(), candidates)[:, 0].cpu(), gold)
        + _summed(network.relation(states, candidates.pick(gold.rows)).cpu(), gold.relations)
        + _summed(network.center.cpu()[gold.relations], gold.centers)
    )


def _pointer_loss(module: PointerNetwork, encoded: Encoded, lessons: Sequence[Lesson]) -> Tensor:
    """The negative log-probability of pointing at a right gap, summed over the steps."""
    if not lessons:
        return torch.zeros(())
    scores = module(encoded, [lesson.last for lesson in lessons]).cpu()

    def total(gaps: list[list[int]]) -> Tensor:
        closed = [[gap not in own for gap in range(1, scores.shape[1] + 1)] for own in gaps]
        return torch.logsumexp(scores.masked_fill(torch.tensor(closed), -torch.inf), dim=1).sum()

    return total([one.gaps for one in lessons]) - total([one.rights for one in lessons])


def _summed(logits: Tensor, right: Tensor) -> Tensor:
    return cross_entropy(logits, right, reduction="sum")
