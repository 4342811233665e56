"""The loop that fine-tunes an encoder under a network, for both `paper` recipes."""

import gc
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import torch
from torch import Tensor, nn

from inference import ALL_LAYERS, checkpoints
from inference.device import choose_autocast, choose_device
from inference.encoder import Encoder
from inference.errors import ModelError
from inference.inspection import ENCODER_FOLDER
from inference.messages import tr
from inference.pretrained import Pretrained, load_pretrained
from inference.runs import Run
from inference.top_layers import TopLayers

SECONDS_BETWEEN_CHECKPOINTS = 300
WARM_UP = 0.1
FIRST_LOSS_SCALE = 2.0**16
STEPS_TO_DOUBLE_SCALE = 2_000

Example = TypeVar("Example")

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Course(Generic[Example]):
    identity: str  # see `checkpoints.Position`
    epochs: int
    seed: int
    rates: tuple[float, float]  # the encoder's, and the network's
    deal: Callable[[], list[list[Example]]]  # one epoch's batches
    loss: Callable[[Sequence[Example]], Tensor]  # summed
    count: Callable[[Sequence[Example]], int]  # the nodes or heads that a loss is spread over
    watched: Sequence[Example]  # held out: their loss is reported, and changes nothing


def load_for_tuning(
    source: str, run: Run, *, tuned_layers: int = ALL_LAYERS, depth: float = 1
) -> Pretrained:
    """Its weights are float32, and its arithmetic 16-bit where the device has that.

    Unless all layers are tuned, only so many are: the last ones up to `depth`.
    """
    device = choose_device(run.device)
    encoder = load_pretrained(source, torch.float32, run.progress)
    encoder.model.to(device)
    encoder.autocast = choose_autocast(device)
    top = round(depth * encoder.layer_count)
    if not 0 <= tuned_layers < top:
        return encoder
    # A tuned encoder is known only by its folder, whose contents change, so has no cache.
    cache = None if Path(source).name == ENCODER_FOLDER else run.cache
    return TopLayers(encoder, range(top - tuned_layers, top), Encoder(source, run.device), cache)


def save_tuned(encoder: Pretrained, run: Run) -> Encoder:
    """Write it into the run's model folder, and return it frozen."""
    encoder.save(run.out / ENCODER_FOLDER)
    return Encoder(str(run.out / ENCODER_FOLDER), run.device)


def fine_tune(encoder: Pretrained, network: nn.Module, course: Course[Example], run: Run) -> None:
    """Each step is seeded by its number, so a resumed run ends as an unbroken one would."""
    model = nn.ModuleList([encoder.model, network])
    optimiser = torch.optim.AdamW([{"params": part.parameters()} for part in model], fused=True)
    stepper = Stepper(encoder, optimiser, course.loss)
    at = checkpoints.Position(course.identity)
    if run.checkpoints:
        at = checkpoints.restore(run.checkpoints, course.identity, model, optimiser)
    for epoch, losses in enumerate(at.curve, 1):
        run.progress("train", epoch, course.epochs, **losses)
    saved = time.monotonic()
    for epoch in range(len(at.curve), course.epochs):
        model.train()
        torch.manual_seed(hash((course.seed, epoch)))
        batches = course.deal()
        steps = course.epochs * len(batches)
        for batch in batches[at.step :]:
            done = epoch * len(batches) + at.step
            run.progress("train", done, steps)
            torch.manual_seed(hash((course.seed, epoch, at.step)))
            share = (done + 0.5) / steps
            for group, rate in zip(optimiser.param_groups, course.rates, strict=True):
                group["lr"] = rate * min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
            at.total += stepper.step(batch)
            at.step += 1
            if run.checkpoints and time.monotonic() - saved >= SECONDS_BETWEEN_CHECKPOINTS:
                checkpoints.save(run.checkpoints, at, model, optimiser)
                saved = time.monotonic()
        model.eval()
        losses = {"loss": at.total / max(1, sum(map(course.count, batches)))}
        if count := course.count(course.watched):
            with torch.no_grad():
                losses["held_out"] = sum(course.loss([e]).item() for e in course.watched) / count
        at.curve, at.step, at.total = [*at.curve, losses], 0, 0.0
        run.progress("train", (epoch + 1) * len(batches), steps, **losses)
    model.eval()


class LossScale:
    """Keeps float16's small gradients from vanishing, by the rule of torch's GradScaler.

    That class expects the loss and the weights on one card, and copies its flags between devices
    without waiting for them. Here the loss is on the CPU, and so is the tagger's network.
    """

    def __init__(self) -> None:
        self.value, self._streak = FIRST_LOSS_SCALE, 0

    def update(self, *, overflowed: bool) -> None:
        self._streak = 0 if overflowed else self._streak + 1
        if overflowed:
            self.value /= 2
        elif self._streak % STEPS_TO_DOUBLE_SCALE == 0:
            self.value *= 2


class Stepper(Generic[Example]):
    """Learns from one batch. Short of memory, it takes batches in ever smaller parts."""

    def __init__(
        self,
        encoder: Pretrained,
        optimiser: torch.optim.Optimizer,
        loss: Callable[[Sequence[Example]], Tensor],
    ) -> None:
        self._model, self._optimiser, self._loss = encoder.model, optimiser, loss
        self._scale = LossScale() if encoder.autocast == torch.float16 else None
        self._parts, self._recomputes = 1, False

    def step(self, batch: Sequence[Example]) -> float:
        while (total := self._try(batch)) is None:
            gc.collect()
            torch.cuda.empty_cache()
            self._make_room(len(batch))
        weights = [weight for group in self._optimiser.param_groups for weight in group["params"]]
        if self._scale:
            for weight in weights:
                if weight.grad is not None:
                    weight.grad /= self._scale.value
        overflowed = not nn.utils.clip_grad_norm_(weights, 1.0).isfinite()
        if self._scale:
            self._scale.update(overflowed=overflowed)
        if not (self._scale and overflowed):
            self._optimiser.step()
        return total

    def _try(self, batch: Sequence[Example]) -> float | None:
        """The parts' gradients add up to the batch's. None if memory runs out."""
        self._optimiser.zero_grad()
        total = 0.0
        try:
            for first in range(min(self._parts, len(batch))):
                loss = self._loss(batch[first :: self._parts])
                (loss * self._scale.value if self._scale else loss).backward()  # type: ignore[no-untyped-call]
                total += loss.item()
        except RuntimeError as error:
            # The CPU's allocator has no error class of its own.
            if isinstance(error, torch.OutOfMemoryError) or "can't allocate memory" in str(error):
                return None
            raise
        return total

    def _make_room(self, size: int) -> None:
        model = self._model
        if self._parts < size:
            self._parts *= 2
            logger.warning("Out of memory: taking each batch in %s parts", self._parts)
        elif model.supports_gradient_checkpointing and not self._recomputes:
            # Its newer name, activation_checkpointing_enable, is missing from transformers 5.17.
            model.gradient_checkpointing_enable({"use_reentrant": False})
            self._recomputes = True
            logger.warning("Out of memory: computing the encoder's layers twice, to store less")
        else:
            raise ModelError(
                tr(
                    "The device has too little memory to fine-tune this encoder, even on one "
                    "text at a time. Use a smaller encoder, or the fast recipe."
                )
            )
