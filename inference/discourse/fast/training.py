"""Trains the `fast` recipe, from nothing or onward from a parent model."""

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from inference.discourse.config import USUAL_EPOCHS, Config
from inference.discourse.examples import check_labels, teachable
from inference.discourse.fast.encoding import Encoding
from inference.discourse.fast.features import Features
from inference.discourse.fast.network import Member, Network, gather
from inference.discourse.fast.parser import FastParser
from inference.discourse.span_scorer import Gold, all_fenceposts, tree_loss
from inference.discourse.tree import Example
from inference.epochs import count_epochs
from inference.progress import Progress, silent
from inference.schemes import MCDTB, Scheme, scheme_to_learn
from inference.seeding import repeatable

MIN_STEPS = 60  # a dozen articles are one batch, and need more passes than a treebank
MAX_CANDIDATES = 100_000  # scored at once; each holds about 2 KB until its gradient is taken

Target = tuple[Features, Gold]


def train(
    examples: Sequence[Example],
    encodings: Sequence[Encoding],
    config: Config,
    *,
    parent: FastParser | None = None,
    watched: Sequence[tuple[Example, Encoding]] = (),
    progress: Progress = silent,
    scheme: Scheme | None = None,
) -> FastParser:
    """Fit a parser to the examples. `progress` hears each epoch's mean loss per node.

    With a `parent`, training starts from its weights and is pulled back towards them, as by a
    Gaussian prior: a few examples move the model a little, and many move it far.
    """
    scheme = scheme_to_learn(scheme, parent.scheme if parent else None, MCDTB)
    check_labels(examples, scheme)
    trained_on = {example.fingerprint for example in teachable(examples)}
    usable = [pair for pair in zip(examples, encodings, strict=True) if pair[0].nodes]
    batches = math.ceil(len(usable) / config.batch_size)
    epochs = count_epochs(config.epochs, usual=USUAL_EPOCHS, batches=batches, min_steps=MIN_STEPS)
    config = replace(config, epochs=epochs)
    with repeatable(config.seed):
        if parent:
            parent.check_width(encodings[0])
            network = copy.deepcopy(parent.network)
        else:
            network = Network(config, encodings[0].vectors.shape[-1], scheme)
            network.featuriser.fit([encoding for _, encoding in usable])
        targets, unseen = (_targets(network, pairs) for pairs in (usable, watched))
        anchor = config.anchor if parent else 0
        _fit(network, targets, unseen, config, anchor=anchor, progress=progress)
    return FastParser(
        config, network, trained_on=trained_on.union(parent.trained_on if parent else ())
    )


def _targets(network: Network, pairs: Iterable[tuple[Example, Encoding]]) -> list[Target]:
    return [
        (network.featuriser(encoding), Gold.of(e.nodes, network.scheme))
        for e, encoding in pairs
        if e.nodes
    ]


def _fit(
    network: Network,
    targets: list[Target],
    watched: list[Target],
    config: Config,
    *,
    anchor: float,
    progress: Progress,
) -> None:
    epochs, batches = config.epochs, math.ceil(len(targets) / config.batch_size)
    weights = list(network.parameters())
    starts = [weight.detach().clone() for weight in weights]
    optimiser = torch.optim.AdamW(weights, config.learning_rate, weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, epochs * batches)

    def per_node(total: float, among: list[Target]) -> float:
        return total / len(network.members) / sum(gold.size - 1 for _, gold in among)

    for epoch in range(epochs):
        network.train()
        total = 0.0
        for rows in torch.randperm(len(targets)).tensor_split(batches):
            progress("train", epoch, epochs)
            optimiser.zero_grad()
            for loss in _losses(network.members, [targets[row] for row in rows]):
                loss.backward()  # type: ignore[no-untyped-call]
                total += loss.item()
            if anchor:
                for weight, start in zip(weights, starts, strict=True):
                    assert weight.grad is not None
                    weight.grad.add_(weight.detach() - start, alpha=anchor / batches)
            optimiser.step()
            schedule.step()
        losses = {"loss": per_node(total, targets)}
        if watched:
            with torch.no_grad():
                total = sum(loss.item() for loss in _losses(network.eval().members, watched))
            losses["held_out"] = per_node(total, watched)
        progress("train", epoch + 1, epochs, **losses)


def _losses(members: Sequence[Member], batch: list[Target]) -> Iterator[Tensor]:
    """Each member's. A batch of very long articles goes one at a time, for the same gradients."""
    count = sum(math.comb(gold.size + 1, 3) for _, gold in batch)
    for part in [batch] if count <= MAX_CANDIDATES else [[target] for target in batch]:
        features, golds = [one for one, _ in part], [gold for _, gold in part]
        posts = [all_fenceposts(gold.size) for gold in golds]
        candidates, counts = gather(features, posts), [own.shape[1] for own in posts]
        firsts = torch.tensor([0, *counts]).cumsum(0)
        right = candidates.pick(torch.cat([g.rows + firsts[at] for at, g in enumerate(golds)]))
        relations = torch.cat([gold.relations for gold in golds])
        centers = torch.cat([gold.centers for gold in golds])
        for member in members:
            read = member.read(features)
            scores = torch.split(member.rate(read, candidates), counts)
            yield (
                torch.stack(list(map(tree_loss, scores, golds))).sum()
                + cross_entropy(member.label(read, right), relations, reduction="sum")
                + cross_entropy(member.center[relations], centers, reduction="sum")
            )
