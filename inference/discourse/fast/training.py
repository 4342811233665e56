"""Trains the `fast` recipe, from nothing or onward from a parent model."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from inference.discourse.config import USUAL_EPOCHS, Config
from inference.discourse.examples import check_labels, teachable
from inference.discourse.fast.encoding import Encoding
from inference.discourse.fast.features import Features, gather
from inference.discourse.fast.network import Member, Network
from inference.discourse.fast.parser import FastParser
from inference.discourse.fast.sections import SectionMember, gather_outlined
from inference.discourse.span_scorer import Gold, all_fenceposts, tree_loss
from inference.discourse.tree import Example
from inference.epochs import count_epochs
from inference.progress import Progress, silent
from inference.schemes import MCDTB, Scheme, scheme_to_learn
from inference.seeding import repeatable

MIN_STEPS = 60  # a dozen articles are one batch, and need more passes than a treebank
MAX_CANDIDATES = 100_000  # scored at once; each holds about 2 KB until its gradient is taken

SECTION_MEMBERS = 3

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
    sections = parent.config.section_members if parent else 0
    config = replace(config, epochs=epochs, section_members=sections)
    with repeatable(config.seed):
        if parent:
            parent.check_width(encodings[0])
            network = copy.deepcopy(parent.network)
        else:
            network = Network(config, encodings[0].vectors.shape[-1], scheme)
            network.featuriser.fit([encoding for _, encoding in usable])
        targets, unseen = (_targets(network, pairs) for pairs in (usable, watched))
        anchor = config.anchor if parent else 0
        losses = partial(_all_losses, network)
        _fit(network, losses, targets, unseen, config, anchor=anchor, progress=progress)
    return FastParser(
        config, network, trained_on=trained_on.union(parent.trained_on if parent else ())
    )


def add_sections(
    parser: FastParser,
    examples: Sequence[Example],
    encodings: Sequence[Encoding],
    *,
    members: int = SECTION_MEMBERS,
    progress: Progress = silent,
) -> FastParser:
    """The same parser, with new networks for articles that are long or have headings.

    They learn from such examples alone, and only the structure, so the trees may be of any scheme.
    """
    network, config = copy.deepcopy(parser.network), replace(parser.config, section_members=members)
    read = [(e, network.featuriser(own)) for e, own in zip(examples, encodings, strict=True)]
    taught = teachable([example for example, features in read if features.outline])
    targets = [(f, Gold.of_structure(e.nodes)) for e, f in read if f.outline and e.nodes]
    with repeatable(config.seed):
        network.set_sections([SectionMember(config) for _ in range(members)])
        losses = partial(_section_losses, network.section_members)
        course = replace(config, members=members, epochs=9, batch_size=4, learning_rate=5e-3)
        _fit(network.sections, losses, targets, [], course, anchor=0, progress=progress)
    trained_on = parser.trained_on.union(example.fingerprint for example in taught)
    return FastParser(config, network, trained_on=trained_on)


def _targets(network: Network, pairs: Iterable[tuple[Example, Encoding]]) -> list[Target]:
    return [
        (network.featuriser(encoding), Gold.of(e.nodes, network.scheme))
        for e, encoding in pairs
        if e.nodes
    ]


def _fit(
    network: nn.Module,
    losses_of: Callable[[list[Target]], Iterator[Tensor]],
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
        return total / config.members / sum(gold.size - 1 for _, gold in among)

    for epoch in range(epochs):
        network.train()
        total = 0.0
        for rows in torch.randperm(len(targets)).tensor_split(batches):
            progress("train", epoch, epochs)
            optimiser.zero_grad()
            for loss in losses_of([targets[row] for row in rows]):
                loss.backward()  # type: ignore[no-untyped-call]
                total += loss.item()
            if anchor:
                for weight, start in zip(weights, starts, strict=True):
                    if weight.grad is not None:  # else no article of the batch has an outline
                        weight.grad.add_(weight.detach() - start, alpha=anchor / batches)
            optimiser.step()
            schedule.step()
        losses = {"loss": per_node(total, targets)}
        if watched:
            network.eval()
            with torch.no_grad():
                total = sum(loss.item() for loss in losses_of(watched))
            losses["held_out"] = per_node(total, watched)
        progress("train", epoch + 1, epochs, **losses)


def _all_losses(network: Network, batch: list[Target]) -> Iterator[Tensor]:
    yield from _losses(network.members, batch)
    if network.section_members and (outlined := [one for one in batch if one[0].outline]):
        yield from _section_losses(network.section_members, outlined)


def _parts(batch: list[Target]) -> Iterator[tuple[list[Features], list[Gold], list[Tensor]]]:
    """A batch of very long articles goes one at a time, for the same gradients."""
    count = sum(math.comb(gold.size + 1, 3) for _, gold in batch)
    for part in [batch] if count <= MAX_CANDIDATES else [[target] for target in batch]:
        golds = [gold for _, gold in part]
        yield [one for one, _ in part], golds, [all_fenceposts(gold.size) for gold in golds]


def _section_losses(members: Sequence[SectionMember], batch: list[Target]) -> Iterator[Tensor]:
    for features, golds, posts in _parts(batch):
        candidates, counts = gather_outlined(features, posts), [own.shape[1] for own in posts]
        for member in members:
            scores = torch.split(member.rate(member.read(features), candidates), counts)
            yield torch.stack(list(map(tree_loss, scores, golds))).sum()


def _losses(members: Sequence[Member], batch: list[Target]) -> Iterator[Tensor]:
    """Each member's."""
    for features, golds, posts in _parts(batch):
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
