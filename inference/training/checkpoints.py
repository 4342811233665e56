"""The state of a training run, from which it goes on after a crash."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Protocol

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import nn

from inference.encoder.cache import Cache, digest

SLOTS = ("checkpoint-a", "checkpoint-b")  # written in turn, so that one is always whole


class Store(Cache, Protocol):
    def delete(self, key: str) -> None: ...


class FolderStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str) -> bytes | None:
        return self._path(key).read_bytes() if self._path(key).exists() else None

    def put(self, key: str, data: bytes) -> None:
        self._path(key).write_bytes(data)

    def delete(self, key: str) -> None:
        self._path(key).unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.safetensors"


@dataclass
class Position:
    identity: str  # of the data, settings and parent: another run's checkpoint is of no use
    step: int = 0  # batches done in the current epoch
    total: float = 0.0  # their loss
    curve: list[dict[str, float]] = field(default_factory=list)  # per finished epoch
    saves: int = 0


def identity_of(*parts: object) -> str:
    """Of a run's settings, parent and examples."""
    return digest(list(map(repr, parts)))


def save(store: Store, at: Position, model: nn.Module, optimiser: torch.optim.Optimizer) -> None:
    at.saves += 1
    tensors = {f"weight {n}": weight.detach() for n, weight in enumerate(model.parameters())}
    for number, state in optimiser.state_dict()["state"].items():
        tensors |= {f"{name} {number}": value for name, value in state.items()}
    tensors["position"] = torch.tensor(list(json.dumps(asdict(at)).encode()), dtype=torch.uint8)
    # cuDNN keeps a GRU's weights in one block, and safetensors refuses shared memory.
    copies = {key: value.to("cpu", copy=True).contiguous() for key, value in tensors.items()}
    store.put(SLOTS[at.saves % 2], safetensors.torch.save(copies))
    store.delete(SLOTS[1 - at.saves % 2])


def restore(
    store: Store, identity: str, model: nn.Module, optimiser: torch.optim.Optimizer
) -> Position:
    """Load this run's checkpoint into the model and the optimiser, if there is one."""
    for stored in filter(None, map(store.get, SLOTS)):
        with suppress(SafetensorError):  # its writer was killed midway
            tensors = safetensors.torch.load(stored)
            at = Position(**json.loads(bytes(tensors.pop("position").tolist())))
            if at.identity != identity:
                continue
            for number, weight in enumerate(model.parameters()):
                weight.detach().copy_(tensors.pop(f"weight {number}"))
            state: dict[int, dict[str, torch.Tensor]] = {}
            for key, value in tensors.items():
                name, owner = key.split()
                state.setdefault(int(owner), {})[name] = value
            optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
            return at
    return Position(identity)


def discard(store: Store) -> None:
    for slot in SLOTS:
        store.delete(slot)
