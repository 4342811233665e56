"""One step of the optimiser, in whatever memory and precision the device has."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from inference.encoder.device import free_memory
from inference.encoder.pretrained import Pretrained
from inference.errors import ModelError
from inference.messages import tr

FIRST_LOSS_SCALE = 2.0**16
STEPS_TO_DOUBLE_SCALE = 2_000

Loss = Callable[[Sequence[Any]], Tensor]

logger = logging.getLogger(__name__)


def new_optimiser(parts: Sequence[nn.Module]) -> torch.optim.Optimizer:
    """AdamW, with a group for each part. Its state is made now, so that no step needs memory."""
    groups = [[weight for weight in part.parameters() if weight.requires_grad] for part in parts]
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], fused=True)
    for weight in (weight for group in groups for weight in group):
        averages = {name: torch.zeros_like(weight) for name in ("exp_avg", "exp_avg_sq")}
        optimiser.state[weight] = {"step": weight.new_zeros(()), **averages}
    return optimiser


@contextmanager
def explaining_lack_of_memory() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        if _is_lack_of_memory(error):
            raise _too_little_memory() from error
        raise


def _is_lack_of_memory(error: RuntimeError) -> bool:
    """The CPU's allocator has no error class of its own."""
    return isinstance(error, torch.OutOfMemoryError) or "can't allocate memory" in str(error)


def _too_little_memory() -> ModelError:
    return ModelError(
        tr(
            "The device has too little memory to train this model, even on one text at a time. "
            "Use a smaller encoder, or tune fewer of its layers."
        )
    )


class LossScale:
    """Keeps float16's small gradients from vanishing, by the rule of torch's GradScaler.

    That class expects the loss and the weights on one card, and copies its flags between devices
    without waiting for them. Here the loss is on the CPU, and so is the network.
    """

    def __init__(self) -> None:
        self.value, self._streak = FIRST_LOSS_SCALE, 0

    def update(self, *, overflowed: bool) -> None:
        self._streak = 0 if overflowed else self._streak + 1
        if overflowed:
            self.value /= 2
        elif self._streak % STEPS_TO_DOUBLE_SCALE == 0:
            self.value *= 2


class Stepper:
    """Learns from one batch. Short of memory, it takes batches in ever smaller parts."""

    def __init__(self, optimiser: torch.optim.Optimizer, encoder: Pretrained | None = None) -> None:
        self._optimiser, self._encoder = optimiser, encoder
        self._weights = [weight for group in optimiser.param_groups for weight in group["params"]]
        self._scale = LossScale() if encoder and encoder.autocast == torch.float16 else None
        self._parts = 1

    def step(
        self, loss: Loss, batch: Sequence[Any], adjust: Callable[[], None] | None = None
    ) -> float:
        """`adjust` may change the gradients before they are clipped."""
        while (total := self._try(loss, batch)) is None:
            free_memory()
            self._make_room(len(batch))
        if self._scale:
            for weight in self._weights:
                if weight.grad is not None:
                    weight.grad /= self._scale.value
        if adjust:
            adjust()
        overflowed = not nn.utils.clip_grad_norm_(self._weights, 1.0).isfinite()
        if self._scale:
            self._scale.update(overflowed=overflowed)
        if not overflowed:
            self._optimiser.step()
        return total

    def _try(self, loss_of: Loss, batch: Sequence[Any]) -> float | None:
        """The parts' gradients add up to the batch's. None if memory runs out."""
        self._optimiser.zero_grad()
        total = 0.0
        try:
            for first in range(min(self._parts, len(batch))):
                loss = loss_of(batch[first :: self._parts])
                (loss * self._scale.value if self._scale else loss).backward()  # type: ignore[no-untyped-call]
                total += loss.item()
        except RuntimeError as error:
            if _is_lack_of_memory(error):
                return None
            raise
        return total

    def _make_room(self, size: int) -> None:
        if self._parts < size:
            self._parts *= 2
            logger.warning("Out of memory: taking each batch in %s parts", self._parts)
        elif self._encoder and self._encoder.recompute_layers():
            logger.warning("Out of memory: computing the encoder's layers twice, to store less")
        else:
            raise _too_little_memory()
