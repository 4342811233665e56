"""Where, and at what precision, the encoder runs."""

import gc
import logging
import os

import torch

from inference.errors import ModelError
from inference.messages import tr

logger = logging.getLogger(__name__)


def choose_device(name: str | None = None) -> torch.device:
    """The named device, else the one in WENMAI_DEVICE, else CUDA if it works, else the CPU."""
    device, note = _choose(name)
    if note:
        logger.warning("Using the CPU: %s", note)
    return device


def _choose(name: str | None) -> tuple[torch.device, str]:
    """The device, and why a card was passed over, if one was."""
    name = name or os.environ.get("WENMAI_DEVICE") or "auto"
    if name == "auto" and not torch.cuda.is_available():
        return torch.device("cpu"), ""
    try:
        # A card that this build of torch has no kernels for is available, and even holds tensors.
        probe = torch.ones(2, 2, device="cuda" if name == "auto" else name)
        (probe @ probe + 1).sum().item()
        return probe.device, ""
    # A torch built without the backend raises AssertionError or ImportError.
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        if name == "auto":
            return torch.device("cpu"), f"the CUDA card cannot be used ({cause})"
        raise ModelError(
            tr(
                "The device “{name}” cannot be used ({cause}). Set WENMAI_DEVICE or --device to "
                "auto, cpu, cuda or cuda:N.",
                name=name,
                cause=cause,
            )
        ) from error


def describe_device() -> str:
    """The device that the settings choose, with its card's name and the encoder's precision."""
    device, note = _choose(None)
    card = f" {torch.cuda.get_device_name(device)}" if device.type == "cuda" else ""
    return f"{device}{card}, {precision_on(device)}" + (f"; {note}" if note else "")


def precision_on(device: torch.device) -> str:
    """That of a frozen encoder."""
    is_half = choose_dtype(device) == torch.bfloat16
    return "int8" if uses_int8(device) else "bf16" if is_half else "fp32"


def free_memory() -> None:
    """torch keeps a card's freed memory for itself, where other processes cannot use it."""
    gc.collect()
    torch.cuda.empty_cache()


def choose_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it; emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.get_device_capability(device) >= (8, 0)  # of this card, not card 0
    else:
        native = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native and _precision() != "fp32" else torch.float32


def choose_autocast(device: torch.device) -> torch.dtype | None:
    """What fine-tuning computes in, if not float32. A card without bfloat16 has float16."""
    if choose_dtype(device) == torch.bfloat16:
        return torch.bfloat16
    return torch.float16 if device.type == "cuda" and _precision() != "fp32" else None


def uses_int8(device: torch.device) -> bool:
    return device.type == "cpu" and _precision() == "int8"


def _precision() -> str:
    """The lowest that is allowed."""
    name = os.environ.get("WENMAI_PRECISION") or "int8"
    if name not in ("int8", "bf16", "fp32"):
        raise ModelError(
            tr("WENMAI_PRECISION is “{name}”. Set it to int8, bf16 or fp32.", name=name)
        )
    return name
