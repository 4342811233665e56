"""Trains the `fast` recipe, from nothing or onward from a parent model."""

import copy
import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from inference.cache import Cache
from inference.discourse import chart
from inference.discourse.config import Config
from inference.discourse.encoding import Encoding, encode
from inference.discourse.features import Features
from inference.discourse.network import Candidates, Member, Network
from inference.discourse.parser import Parser, all_fenceposts, build_network, fenceposts
from inference.discourse.relations import CENTERS, NAMES
from inference.discourse.tree import Example, binarise
from inference.encoder import Encoder
from inference.errors import WenmaiError
from inference.progress import Progress, silent
from inference.seeding import repeatable

MIN_STEPS = 60  # a dozen articles are one batch, and need more passes than a treebank
MAX_CANDIDATES = 100_000  # scored at once; each holds about 2 KB until its gradient is taken


class Target(NamedTuple):
    """One article's features and its right binary tree."""

    features: Features
    posts: Tensor  # [3, nodes]
    relations: Tensor  # [nodes]
    centers: Tensor  # [nodes]


def encode_all(
    encoder: Encoder,
    examples: Sequence[Example],
    *,
    cache: Cache | None = None,
    progress: Progress = silent,
) -> list[Encoding]:
    encodings = []
    for done, example in enumerate(examples, 1):
        encodings.append(
            encode(encoder, example.title, example.paragraphs, cache=cache, progress=progress)
        )
        progress("encode", done, len(examples))
    return encodings


def train(
    examples: Sequence[Example],
    encodings: Sequence[Encoding],
    config: Config,
    *,
    parent: Parser | None = None,
    progress: Progress = silent,
) -> Parser:
    """Fit a parser to the examples. `progress` hears each epoch's mean loss per node.

    With a `parent`, training starts from its weights and is pulled back towards them, as by a
    Gaussian prior: a few examples move the model a little, and many move it far.
    """
    usable = [pair for pair in zip(examples, encodings, strict=True) if pair[0].nodes]
    if not usable:
        raise WenmaiError(
            "There is nothing to train on: it takes a tree of at least two paragraphs.",
            "没有可用于训练的数据：至少需要一棵含两个以上段落的篇章树。",
        )
    with repeatable(config.seed):
        if parent:
            parent.check_width(encodings[0])
            network = copy.deepcopy(parent.network)
        else:
            network = build_network(config, encodings[0].vectors.shape[-1])
            network.featuriser.fit([encoding for _, encoding in usable])
        targets = [_target(network, example, encoding) for example, encoding in usable]
        _fit(network, targets, config, anchor=config.anchor if parent else 0, progress=progress)
    trained_on = {example.fingerprint for example, _ in usable}
    return Parser(config, network, trained_on=trained_on.union(parent.trained_on if parent else ()))


def _target(network: Network, example: Example, encoding: Encoding) -> Target:
    nodes = binarise(example.nodes)
    return Target(
        network.featuriser(encoding),
        fenceposts(node.children for node in nodes),
        torch.tensor([NAMES.index(node.relation) for node in nodes]),
        torch.tensor([CENTERS.index(node.center) for node in nodes]),
    )


def _fit(
    network: Network, targets: list[Target], config: Config, *, anchor: float, progress: Progress
) -> None:
    batches = math.ceil(len(targets) / config.batch_size)
    epochs = max(config.epochs, math.ceil(MIN_STEPS / batches))
    weights = list(network.parameters())
    starts = [weight.detach().clone() for weight in weights]
    optimiser = torch.optim.AdamW(weights, config.learning_rate, weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, epochs * batches)
    nodes = sum(len(target.relations) for target in targets)
    network.train()
    for epoch in range(1, epochs + 1):
        total = 0.0
        for rows in torch.randperm(len(targets)).tensor_split(batches):
            optimiser.zero_grad()
            for part in _within_memory([targets[row] for row in rows]):
                total += _backpropagate(network.members, part)
            if anchor:
                for weight, start in zip(weights, starts, strict=True):
                    assert weight.grad is not None
                    weight.grad += anchor / batches * (weight.detach() - start)
            optimiser.step()
            schedule.step()
        progress("train", epoch, epochs, loss=total / nodes)


def _within_memory(batch: list[Target]) -> list[list[Target]]:
    """A batch of very long articles goes one article at a time, for the same gradients."""
    candidates = sum(math.comb(target.features.size + 1, 3) for target in batch)
    return [batch] if candidates <= MAX_CANDIDATES else [[target] for target in batch]


def _backpropagate(members: Sequence[Member], batch: Sequence[Target]) -> float:
    """Add the batch's gradients to each member, and return the members' mean loss."""
    features = [target.features for target in batch]
    everything = [all_fenceposts(article.size) for article in features]
    candidates = Candidates.of(features, everything)
    gold = Candidates.of(features, [target.posts for target in batch])
    relations = torch.cat([target.relations for target in batch])
    centers = torch.cat([target.centers for target in batch])
    total = 0.0
    for member in members:
        states = member.read(features)
        scores = member.structure(states, candidates)[:, 0]
        per_article = scores.split([posts.shape[1] for posts in everything])
        loss = (
            torch.stack([tree_loss(s, t) for s, t in zip(per_article, batch, strict=True)]).sum()
            + cross_entropy(member.relation(states, gold), relations, reduction="sum")
            + cross_entropy(member.center[relations], centers, reduction="sum")
        )
        loss.backward()  # type: ignore[no-untyped-call]
        total += loss.item()
    return total / len(members)


def tree_loss(scores: Tensor, target: Target) -> Tensor:
    """The negative log-probability of the right tree among all trees.

    Its gradient is each candidate's probability less its presence in the right tree. The chart
    gives both, so autograd need not follow the dynamic program.
    """
    size = target.features.size
    cube = chart.to_cube(scores.detach().double().numpy(), size)
    solved = chart.solve(cube)
    gold = tuple(target.posts.numpy())
    loss = solved.log_total - float(cube[gold].sum())
    gradient = chart.to_cube(solved.divisions, size)
    gradient[gold] -= 1
    slope = torch.from_numpy(gradient[chart.candidates(size)]).float()
    return loss + (scores - scores.detach()) @ slope
