"""Scores the arguments of any heads from a sentence's stored vectors, in NumPy alone.

So a request can draft them again for a head that a person chose, just as a worker would have.
"""

import copy
import math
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
        self._calibration = weights[f"{PREFIX}calibration"].tolist()
        members = [name.removesuffix("places") for name in weights if name.endswith(".places")]
        self._members = [
            _Member(weights, name) for name in sorted(members, key=lambda n: (len(n), n))
        ]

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
        scores = [one.read(vectors[:, :, at], windows) for at, one in enumerate(self._members)]
        mean: Array = np.mean(scores, axis=0)
        return mean

    def _calibrated(self, chart: Chart, row: int, origin: int) -> dict[Argument, float]:
        chances: dict[Argument, float] = {}
        for role, start, end, chance in chart.likely(row, LEAST):
            if name := self.roles[role]:
                argument = Argument(name, (origin + start, origin + end))
                chances[argument] = min(MOST, chances.get(argument, 0) + chance)
        slope, intercept = self._calibration
        return {one: slope * math.log(p / (1 - p)) + intercept for one, p in chances.items()}


class _Member:
    def __init__(self, weights: Mapping[str, Array], prefix: str) -> None:
        self._weights = {
            name.removeprefix(prefix): weight.astype(np.float32)
            for name, weight in weights.items()
            if name.startswith(prefix)
        }
        self._layers = [_BiLstm(self._weights, layer) for layer in range(LAYERS)]

    def read(self, steps: Array, windows: Windows) -> Array:
        weights, is_head = self._weights, windows.is_head[:, :, None]
        vectors = steps.astype(np.float32) * STEP
        head = vectors.mean(axis=1, where=is_head) @ weights["head.weight"].T + weights["head.bias"]
        places = weights["places"][windows.places].sum(axis=2)
        states = np.concatenate([vectors, places + head[:, None]], axis=2)
        for number, layer in enumerate(self._layers):
            read = layer.read(states, windows)
            states = states + read if number else read
        scores: Array = np.tensordot(states, weights["roles"], axes=(2, 2)) + weights["biases"]
        return scores


class _BiLstm:
    """Torch's two LSTMs of one layer, side by side.

    A sigmoid is (1 + tanh(x / 2)) / 2. So three gates' weights are halved, and one tanh serves all.
    """

    def __init__(self, weights: Mapping[str, Array], layer: int) -> None:
        def rows(way: str) -> Array:
            """[input + state + 1, gates]: the last row is the bias."""
            name = f"{way}.{layer}.{{}}_l0".format
            bias = weights[name("bias_ih")] + weights[name("bias_hh")]
            return np.vstack([weights[name("weight_ih")].T, weights[name("weight_hh")].T, bias])

        both = np.stack([rows("rightward"), rows("leftward")])
        enter, keep, new, show = np.split(both, 4, axis=2)
        # [4, 2, rows, hidden], so that each gate's values lie together
        self._gates = np.ascontiguousarray(np.stack([enter / 2, keep / 2, show / 2, new]))

    def read(self, inputs: Array, windows: Windows) -> Array:
        (count, length, size), hidden = inputs.shape, self._gates.shape[3]
        # At each step, both ways' inputs, then their states after the step before, then 1.
        steps = np.zeros([length + 1, 2, count, size + hidden + 1], dtype=np.float32)
        steps[:-1, 0, :, :size] = inputs.swapaxes(0, 1)
        steps[:-1, 1, :, :size] = inputs[windows.mirror].swapaxes(0, 1)
        steps[..., -1] = 1
        states, cell = steps[1:, :, :, size:-1], np.zeros([2, count, hidden], dtype=np.float32)
        for step, state in zip(steps, states, strict=False):
            gates = np.tanh(step @ self._gates)
            enter, keep, show = 0.5 * gates[:3] + 0.5
            cell = keep * cell + enter * gates[3]
            state[:] = show * np.tanh(cell)
        rightward, leftward = states.transpose(1, 2, 0, 3)
        return np.concatenate([rightward, leftward[windows.mirror]], axis=2)
