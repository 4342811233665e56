"""Fine-tunes an encoder's top layers alone, over the kept output of those below."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from inference.encoder.cache import Cache, recall, remember
from inference.encoder.frozen import Encoder
from inference.encoder.pretrained import Pretrained
from inference.encoder.tokens import read_framed
from inference.errors import ModelError
from inference.messages import tr


class TopLayers(Pretrained):
    """The layers below never change, so a `frozen` copy reads each text once, at its own speed.

    What it gives stays in memory, at two bytes a number, and in the `cache` for the next run.
    """

    def __init__(
        self, whole: Pretrained, tuned: range, frozen: Encoder, cache: Cache | None = None
    ) -> None:
        super().__init__(whole.model, whole.tokenizer)
        if len(self._stacks) != 1:
            source = frozen.source
            raise ModelError(
                tr(
                    "The layers of the encoder “{source}” can only be tuned all together.",
                    source=source,
                )
            )
        self.autocast = whole.autocast
        self._tuned, self._frozen, self._cache = tuned, frozen, cache
        self._below: dict[tuple[int, ...], Tensor] = {}
        [(_, _, stack)] = self._stacks
        self._top = stack[tuned.start : tuned.stop]
        self.model.requires_grad_(False)
        self._top.requires_grad_(True)

    @contextmanager
    def stopping_after(self, layers: int) -> Iterator[None]:
        yield  # `read` does so by itself

    def read(self, texts: Sequence[list[int]], layers: Sequence[int]) -> Sequence[Tensor]:
        """It can only give the last of the tuned layers."""
        assert list(layers) == [self._tuned.stop]
        with self._lock:
            below = [states.float() for states in self._read_below(texts)]
            if not self._top:
                return [states[None] for states in below]
            with self._starting_from(pad_sequence(below, batch_first=True).to(self.device)):
                states = self.run(texts).last_hidden_state.cpu().float()
        return [state[None, : len(text)] for state, text in zip(states, texts, strict=True)]

    def _read_below(self, texts: Sequence[list[int]]) -> list[Tensor]:
        def key(text: list[int]) -> list[object]:
            return ["tokens", *self._frozen.cache_key(), self._tuned.start, text]

        for text in texts:
            if (
                tuple(text) not in self._below
                and (kept := recall(self._cache, key(text))) is not None
            ):
                self._below[tuple(text)] = kept
        if missing := [text for text in texts if tuple(text) not in self._below]:
            # Loading must not draw on the step's random numbers, or a resumed run would differ.
            with torch.no_grad(), torch.random.fork_rng(devices=[]):
                found = read_framed(self._frozen.load(), missing, [self._tuned.start])
            for text, [states] in zip(missing, found, strict=True):
                self._below[tuple(text)] = states.half()
                remember(self._cache, key(text), self._below[tuple(text)])
        return [self._below[tuple(text)] for text in texts]

    @contextmanager
    def _starting_from(self, states: Tensor) -> Iterator[None]:
        """Meanwhile the model is its tuned layers, and they read these states.

        The model's own forward pass still makes the masks and positions that its layers expect.
        """
        [(owner, name, stack)] = self._stacks
        if self.model.config.model_type == "xlnet":  # its layers have the tokens first
            states = states.transpose(0, 1)
        try:
            setattr(owner, name, nn.ModuleList([_Fed(self._top[0], states), *self._top[1:]]))
            yield
        finally:
            setattr(owner, name, stack)


class _Fed(nn.Module):
    """A layer that reads given states, whatever it is passed."""

    def __init__(self, layer: nn.Module, states: Tensor) -> None:
        super().__init__()
        self.layer, self.states = layer, states

    def forward(self, _: Tensor, *args: Any, **kwargs: Any) -> Any:
        return self.layer(self.states, *args, **kwargs)
