"""The training loop of every model. Each supplies its batches and its loss."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn

from inference.encoder.pretrained import Pretrained
from inference.progress import Progress, Stage
from inference.training import checkpoints
from inference.training.checkpoints import Position, Store
from inference.training.stepping import Stepper, explaining_lack_of_memory, new_optimiser

SECONDS_BETWEEN_CHECKPOINTS = 300
WARM_UP = 0.1

Example = TypeVar("Example")


@dataclass(frozen=True, kw_only=True)
class Phase(Generic[Example]):
    """Some epochs on one set of examples. The rate rises for a tenth of them, then falls to 0."""

    stage: Stage = "train"  # only this one's losses are reported
    epochs: int
    rate: float
    encoder_rate: float = 0.0  # if the encoder is tuned
    decay: float = 0.01
    anchor: float = 0.0  # see `Anchor`
    deal: Callable[[], Sequence[Sequence[Example]]]  # one epoch's batches
    loss: Callable[[Sequence[Example]], Tensor]  # summed
    count: Callable[[Sequence[Example]], int] = len  # the nodes or heads that a loss is spread over
    watched: Sequence[Sequence[Example]] = ()  # held-out batches, whose loss changes nothing


class Anchor:
    """A Gaussian prior around a parent's weights: a few examples move them a little, and many far.

    A wide layer could learn a few texts by heart, so a weight is held in proportion to its layer's
    inputs. A row of zeros, as for a label that the parent lacked, is not held.
    """

    def __init__(self, network: nn.Module) -> None:
        self._weights = list(network.parameters())
        self._starts = [weight.detach().clone() for weight in self._weights]
        self._precisions = [
            start.shape[-1] * start.any(dim=-1, keepdim=True) if start.dim() > 1 else 1
            for start in self._starts
        ]

    def pull(self, strength: float) -> None:
        for weight, start, held in zip(self._weights, self._starts, self._precisions, strict=True):
            if weight.grad is not None:
                weight.grad.add_((weight.detach() - start) * held, alpha=strength)


def train(
    network: nn.Module,
    phases: Sequence[Phase[Any]],
    *,
    seed: int,
    progress: Progress,
    encoder: Pretrained | None = None,
    store: Store | None = None,
    identity: str = "",
) -> None:
    """Train the network, and any `encoder` under it, through the phases in turn.

    A checkpoint on the `store` is taken up if it has this `identity`. Each step is seeded by its
    number, so a resumed run ends as an unbroken one would.
    """
    model = nn.ModuleList([network, *([encoder.model] if encoder else [])])
    anchor = Anchor(network) if any(phase.anchor for phase in phases) else None
    with explaining_lack_of_memory():
        optimiser = new_optimiser(list(model))
        at = checkpoints.restore(store, identity, model, optimiser) if store else Position(identity)
    stepper, saved = Stepper(optimiser, encoder), time.monotonic()

    def run_epoch(phase: Phase[Any], epoch: int) -> dict[str, float]:
        nonlocal saved
        model.train()
        torch.manual_seed(hash((seed, len(at.curve))))
        batches = phase.deal()
        for batch in batches[at.step :]:
            progress(phase.stage, epoch, phase.epochs)
            torch.manual_seed(hash((seed, len(at.curve), at.step)))
            done = (epoch + (at.step + 0.5) / len(batches)) / phase.epochs
            share = min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            rates = phase.rate, phase.encoder_rate
            for group, rate in zip(optimiser.param_groups, rates, strict=False):
                group.update(lr=rate * share, weight_decay=phase.decay)
            pull = partial(anchor.pull, phase.anchor / len(batches)) if anchor else None
            at.total += stepper.step(phase.loss, batch, pull)
            at.step += 1
            if store and time.monotonic() - saved >= SECONDS_BETWEEN_CHECKPOINTS:
                checkpoints.save(store, at, model, optimiser)
                saved = time.monotonic()
        model.eval()
        losses = {"loss": at.total / max(1, sum(map(phase.count, batches)))}
        if count := sum(map(phase.count, phase.watched)):
            with torch.no_grad():
                losses["held_out"] = sum(phase.loss(one).item() for one in phase.watched) / count
        return losses

    epochs = [(phase, epoch) for phase in phases for epoch in range(phase.epochs)]
    with seeded(seed, one_thread=not encoder):
        for number, (phase, epoch) in enumerate(epochs):
            if number == len(at.curve):
                at.curve, at.step, at.total = [*at.curve, run_epoch(phase, epoch)], 0, 0.0
            losses = at.curve[number] if phase.stage == "train" else {}
            progress(phase.stage, epoch + 1, phase.epochs, **losses)
    model.eval().zero_grad()


@contextmanager
def seeded(seed: int, *, one_thread: bool = True) -> Iterator[None]:
    """Leaves the caller's random numbers alone. Small networks gain little from more threads."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1 if one_thread else threads)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)
