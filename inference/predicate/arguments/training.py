"""Trains the argument network on encoded sentences, from nothing or onward from a parent's."""

import copy
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from inference.grouping import group
from inference.predicate.arguments.chart import END, INSIDE, START, Chart
from inference.predicate.arguments.decoding import decode_arguments
from inference.predicate.arguments.drafter import Drafter, Sentence
from inference.predicate.arguments.network import ArgumentNetwork, Member
from inference.predicate.arguments.windows import Array, Window, Windows, windows_of
from inference.predicate.config import Config
from inference.predicate.folds import assign_folds
from inference.predicate.matching import score_arguments
from inference.predicate.segmenting import overlap
from inference.predicate.units import Argument, Example, Unit
from inference.progress import Progress, Stage
from inference.training import loop
from inference.training.epochs import count_epochs
from inference.training.loop import Phase, seeded

USUAL_EPOCHS = 12
PRETRAINING_EPOCHS = 4
MIN_STEPS = 40
BATCH_SIZE = 1000  # characters
DECAY = 0.05
MARGIN = 1.5  # by which a right edge is taught to beat a wrong one
MIN_PACE = 0.15
FOLDS = 10
MIN_OUTCOMES = 30  # right and wrong arguments each, to calibrate on
SAMPLED = 300  # sentences, for the encoding's mean and spread
SLOPES, INTERCEPTS = torch.logspace(-1, 0.5, 31), torch.linspace(-2, 2, 41)


class Head(NamedTuple):
    encoding: Tensor  # of its window
    window: Window
    arguments: list[tuple[int, int, int]]  # each one's role, and its start and end in the window


def has_arguments(examples: Sequence[Example]) -> bool:
    return any(unit.arguments for example in examples for unit in example.units)


def train(
    examples: Sequence[Example],
    encodings: Mapping[str, Tensor],
    config: Config,
    roles: Sequence[str],
    *,
    parent: ArgumentNetwork | None = None,
    model_labelled: Sequence[Example] = (),
    progress: Progress,
) -> ArgumentNetwork:
    """Each member does without another tenth of the documents, and those calibrate them all."""
    if not has_arguments(examples):
        examples, model_labelled = model_labelled, ()
    examples = [one for one in examples if any(u.arguments is not None for u in one.units)]
    network = copy.deepcopy(parent) or _start(config, examples, encodings, len(roles))
    rate = config.argument_rate * (_pace(parent, examples, encodings, roles) if parent else 1)
    folds = assign_folds(examples, FOLDS)
    if min(sum(len(one.units) for one in fold) for fold in folds) < MIN_OUTCOMES:
        folds = []
    members, outcomes = network.each(), list[tuple[float, bool]]()
    first = _heads(model_labelled, encodings, roles)

    def report(number: int, /, stage: Stage, done: int, total: int, **losses: float) -> None:
        progress(stage, number * total + done, len(members) * total)

    for number, member in enumerate(members):
        unseen = folds[number % FOLDS] if folds else []
        left_out = set(map(id, unseen))
        taught = _heads([one for one in examples if id(one) not in left_out], encodings, roles)
        batches = math.ceil(sum(len(head.window) for head in taught) / BATCH_SIZE)
        main = Phase(
            stage="arguments",
            epochs=count_epochs(
                config.epochs, usual=USUAL_EPOCHS, batches=batches, min_steps=MIN_STEPS
            ),
            rate=rate,
            decay=DECAY,
            deal=partial(_deal, taught),
            loss=partial(_loss, member),
        )
        before = replace(main, epochs=PRETRAINING_EPOCHS, deal=partial(_deal, first))
        phases = [before, main] if first else [main]
        loop.train(member, phases, seed=config.seed + number, progress=partial(report, number))
        outcomes += _outcomes(network, member, unseen, encodings, roles)
    _calibrate(network, outcomes)
    return network.half().float().eval()  # as it will be saved


def _start(
    config: Config, examples: Sequence[Example], encodings: Mapping[str, Tensor], roles: int
) -> ArgumentNetwork:
    sample = examples[:: math.ceil(len(examples) / SAMPLED)]
    rows = torch.cat([encodings[example.text] for example in sample]).float()
    with seeded(config.seed):
        network = ArgumentNetwork(config, rows.shape[1], roles)
    for member in network.each():
        member.mean, member.spread = rows.mean(dim=0), rows.std(dim=0, correction=0).clamp(min=0.1)
    return network


def _sentences(
    network: ArgumentNetwork, examples: Sequence[Example], encodings: Mapping[str, Tensor]
) -> list[Sentence]:
    return [Sentence(e.text, e.units, network.vectors(encodings[e.text])) for e in examples]


def given_heads(
    network: ArgumentNetwork,
    drafter: Drafter,
    examples: Sequence[Example],
    encodings: Mapping[str, Tensor],
) -> list[tuple[Sequence[Unit], Sequence[Unit]]]:
    """Each sentence's units with the arguments that the network drafts, and with the right ones."""
    scores = drafter.score(_sentences(network, examples, encodings))
    return [
        (list(map(_drafted, example.units, map(decode_arguments, row))), example.units)
        for example, row in zip(examples, scores, strict=True)
    ]


def _drafted(unit: Unit, arguments: tuple[Argument, ...]) -> Unit:
    return replace(unit, arguments=arguments)


def _pace(
    parent: ArgumentNetwork,
    examples: Sequence[Example],
    encodings: Mapping[str, Tensor],
    roles: Sequence[str],
) -> float:
    """The share of the learning rate to use: little for a few slips, all for a new role."""
    scores = score_arguments(given_heads(parent, parent.drafter(roles), examples, encodings))
    assert scores
    weights = dict(zip(roles, parent.each()[0].roles, strict=True))
    if any(role in weights and not weights[role].any() for role in scores.roles):
        return 1
    return min(1, max(MIN_PACE, 2 * (1 - scores.f / 100)))


def _heads(
    examples: Sequence[Example], encodings: Mapping[str, Tensor], roles: Sequence[str]
) -> list[Head]:
    """Those whose arguments were looked for. Of two that overlap, the first is taught."""
    heads = []
    for example in examples:
        for unit, window in zip(
            example.units, windows_of(example.text, example.units), strict=True
        ):
            if window is None or unit.arguments is None:
                continue
            origin, kept = window.span[0], list[tuple[int, int, int]]()
            for one in unit.arguments:
                span = one.span[0] - origin, one.span[1] - origin
                is_free = not any(overlap(span, other[1:]) for other in kept)
                if one.role in roles and is_free and span[0] >= 0 and span[1] <= len(window):
                    kept.append((roles.index(one.role), *span))
            heads.append(Head(encodings[example.text][slice(*window.span)], window, kept))
    return heads


def _deal(heads: Sequence[Head]) -> list[list[Head]]:
    jitter = (1 + 0.2 * torch.rand(len(heads))).tolist()
    lengths = [len(head.window) * factor for head, factor in zip(heads, jitter, strict=True)]
    batches = [[heads[row] for row in rows] for rows in group(lengths, BATCH_SIZE)]
    return [batches[at] for at in torch.randperm(len(batches))]


def _loss(member: Member, heads: Sequence[Head]) -> Tensor:
    """The right arguments' negative log likelihood, with the margin. The chart has its gradient."""
    windows = Windows.of([head.window for head in heads])
    scores = member([head.encoding for head in heads], windows)
    right: Array = np.zeros(scores.shape)
    for row, head in zip(right, heads, strict=True):
        for role, start, end in head.arguments:
            row[start, role, START] = row[start:end, role, INSIDE] = row[end - 1, role, END] = 1
    harder = scores.detach().numpy() + (1 - 2 * right) * [MARGIN, 0, MARGIN]
    chart = Chart(harder, windows.is_free)
    slope = (scores * torch.from_numpy(chart.expected() - right).float()).sum()
    loss: Tensor = slope - slope.detach() + float(chart.totals.sum() - (harder * right).sum())
    return loss


def _outcomes(
    network: ArgumentNetwork,
    member: Member,
    unseen: Sequence[Example],
    encodings: Mapping[str, Tensor],
    roles: Sequence[str],
) -> list[tuple[float, bool]]:
    """Each score that the member alone gives before calibration, and whether it was right."""
    alone = copy.deepcopy(network)
    alone.members, alone.calibration = torch.nn.ModuleList([member]), torch.tensor([1.0, 0.0])
    scores = alone.drafter(roles).score(_sentences(alone, unseen, encodings))
    return [
        (score, argument in unit.arguments)
        for example, row in zip(unseen, scores, strict=True)
        for unit, found in zip(example.units, row, strict=True)
        if unit.arguments is not None
        for argument, score in found.items()
    ]


def _calibrate(network: ArgumentNetwork, outcomes: Sequence[tuple[float, bool]]) -> None:
    """Platt scaling. With too few outcomes of either sort, the network keeps what it had."""
    hits = sum(is_right for _, is_right in outcomes)
    if min(hits, len(outcomes) - hits) < MIN_OUTCOMES:
        return
    scores, right = torch.tensor(outcomes).T
    pairs = torch.cartesian_prod(SLOPES, INTERCEPTS)
    losses = [binary_cross_entropy_with_logits(a * scores + b, right) for a, b in pairs]
    network.calibration = pairs[torch.stack(losses).argmin()].clone()
