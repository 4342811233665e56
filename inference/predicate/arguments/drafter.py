"""Scores the arguments of any heads from a sentence's stored vectors, in NumPy alone.

So a request can draft them again for a head that a person chose, just as a worker would have.
"""

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from inference.grouping import group
from inference.predicate.arguments.chart import Chart
from inference.predicate.arguments.decoding import LEAST, ArgumentScores
from inference.predicate.arguments.windows import Array, Window, Windows, padded, windows_of
from inference.predicate.units import Argument, Unit
from inference.schemes import Scheme

PREFIX = "arguments."  # of the weights' names in a model folder
LAYERS = 2
STEP = 1 / 16  # between two values of a stored vector
LIMIT = 127 * STEP
BATCH_SIZE = 2000  # characters
MOST = 1 - 1e-6  # chance


class Sentence(NamedTuple):
    text: str
    units: Sequence[Unit]
    vectors: Array  # [characters, members, size], in steps


class Drafter:
    def __init__(self, weights: Mapping[str, Array], roles: Sequence[str | None]) -> None:
        """An output whose role is None is never drafted."""
        self.roles = roles
        self._weights = {
            name.removeprefix(PREFIX): weight.astype(np.float32)
            for name, weight in weights.items()
            if name.startswith(PREFIX)
        }

    def named_as_in(self, scheme: Scheme, *, keep_others: bool = False) -> "Drafter":
        """The same drafter, after its roles were renamed, merged or removed."""
        renamed = copy.copy(self)
        renamed.roles = [
            role and (scheme.current_role(role) or (role if keep_others else None))
            for role in self.roles
        ]
        return renamed

    def score(self, sentences: Iterable[Sentence]) -> list[list[ArgumentScores]]:
        """For each unit of each sentence. One without a head has no scores."""
        found: list[list[ArgumentScores]] = []
        asked: list[tuple[dict[Argument, float], Window, Array]] = []
        for text, units, vectors in sentences:
            found.append([])
            for window in windows_of(text, units):
                found[-1].append(scores := dict[Argument, float]())
                if window:
                    asked.append((scores, window, vectors[slice(*window.span)]))
        for rows in group([len(window) for _, window, _ in asked], BATCH_SIZE):
            targets, each, parts = zip(*(asked[row] for row in rows), strict=True)
            windows = Windows.of(each)
            chart = Chart(self.read(padded(parts), windows), windows.is_free)
            for row, (scores, window) in enumerate(zip(targets, each, strict=True)):
                scores.update(self._calibrated(chart, row, window.span[0]))
        return found

    def read(self, vectors: Array, windows: Windows) -> Array:
        """The members' mean of `Member.forward`."""
        members = range(vectors.shape[2])
        scores = [self._read(f"members.{at}.", vectors[:, :, at], windows) for at in members]
        mean: Array = np.mean(scores, axis=0)
        return mean

    def _calibrated(self, chart: Chart, row: int, origin: int) -> dict[Argument, float]:
        chances: dict[Argument, float] = {}
        for role, start, end, chance in chart.likely(row, LEAST):
            if name := self.roles[role]:
                argument = Argument(name, (origin + start, origin + end))
                chances[argument] = min(MOST, chances.get(argument, 0) + chance)
        slope, intercept = self._weights["calibration"].tolist()
        return {one: slope * float(np.log(p / (1 - p))) + intercept for one, p in chances.items()}

    def _read(self, member: str, steps: Array, windows: Windows) -> Array:
        def weight(name: str) -> Array:
            return self._weights[member + name]

        def both_ways(name: str, layer: int) -> Array:
            ways = "rightward", "leftward"
            return np.stack([weight(f"{way}.{layer}.{name}_l0").T for way in ways])

        vectors, is_head = steps.astype(np.float32) * STEP, windows.is_head[:, :, None]
        head = vectors.mean(axis=1, where=is_head) @ weight("head.weight").T + weight("head.bias")
        places = weight("places")[windows.places].sum(axis=2)
        states = np.concatenate([vectors, places + head[:, None]], axis=2)
        for layer in range(LAYERS):
            rightward, leftward = _lstm(
                np.stack([states, states[windows.mirror]]),
                both_ways("weight_ih", layer),
                both_ways("weight_hh", layer),
                both_ways("bias_ih", layer) + both_ways("bias_hh", layer),
            )
            read = np.concatenate([rightward, leftward[windows.mirror]], axis=2)
            states = states + read if layer else read
        scores: Array = np.tensordot(states, weight("roles"), axes=(2, 2)) + weight("biases")
        return scores


def _lstm(inputs: Array, from_input: Array, from_state: Array, bias: Array) -> Array:
    """Two of torch's LSTMs at once, on [2, windows, characters, size]."""
    _, count, length, size = inputs.shape
    hidden = from_state.shape[1]
    # A sigmoid is (1 + tanh(x / 2)) / 2, so one tanh serves all four gates.
    halves = np.repeat(np.float32([0.5, 0.5, 1, 0.5]), hidden)  # type: ignore[arg-type]
    by_step = inputs.transpose(0, 2, 1, 3).reshape(2, -1, size)
    given = (by_step @ from_input + bias[:, None]).reshape(2, length, count, -1)
    given *= halves
    from_state = np.ascontiguousarray(from_state * halves)
    states = np.zeros([2, length + 1, count, hidden], dtype=np.float32)
    cell = states[:, 0]
    for at in range(length):
        gates = np.tanh(given[:, at] + states[:, at] @ from_state) * halves + (1 - halves)
        enter, keep, new, show = np.moveaxis(gates.reshape(2, count, 4, hidden), 2, 0)
        cell = keep * cell + enter * new
        states[:, at + 1] = show * np.tanh(cell)
    return states[:, 1:].transpose(0, 2, 1, 3)
