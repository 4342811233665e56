"""Texts through a pretrained encoder, in batches. Gradients flow if they are on."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import torch
from torch import Tensor

from inference.encoder.pretrained import Pretrained

MAX_WINDOW = 512
TOKEN_FLAGS = 2


class Tokens(NamedTuple):
    """One text, without special tokens."""

    states: Tensor  # [depths, tokens, width], on the CPU
    spans: list[tuple[int, int]]  # the code points that each covers

    def by_character(self, length: int) -> Tensor:
        """[length, width + TOKEN_FLAGS] at the first depth, one row for each code point.

        A character gets the vector of its token, such as 2016 or [UNK], then two flags: whether
        it begins the token, and whether it ends it. One that has no token, as a space, gets zeros.
        """
        owners, flags = [0] * length, [[0.0, 0.0] for _ in range(length)]
        for number, (start, end) in enumerate(self.spans, 1):
            if start < end:
                owners[start:end] = [number] * (end - start)
                flags[start][0] = flags[end - 1][1] = 1
        vectors = torch.nn.functional.pad(self.states[0], (0, 0, 1, 0))[owners]
        return torch.cat([vectors, torch.tensor(flags).view(-1, TOKEN_FLAGS)], dim=1)


def read_texts(encoder: Pretrained, texts: Sequence[str], depths: Sequence[float]) -> list[Tokens]:
    """A text longer than the encoder's window is read window by window."""
    tokenised = encoder.tokenise(texts)
    states = read_ids(encoder, [one.ids for one in tokenised], depths, window=MAX_WINDOW)
    return [Tokens(vectors, one.spans) for vectors, one in zip(states, tokenised, strict=True)]


def read_ids(
    encoder: Pretrained, texts: Sequence[list[int]], depths: Sequence[float], *, window: int
) -> list[Tensor]:
    """Per text, [depths, tokens, width]. A depth is a share of the layers: 1 is the last."""
    before, after = encoder.frame
    room = encoder.window(window) - len(before) - len(after)
    pieces = [
        (owner, [*before, *ids[at : at + room], *after])
        for owner, ids in enumerate(texts)
        for at in range(0, max(len(ids), 1), room)
    ]
    layers = [round(depth * encoder.layer_count) for depth in depths]
    framed = read_framed(encoder, [ids for _, ids in pieces], layers)
    parts: list[list[Tensor]] = [[] for _ in texts]
    for (owner, _), states in zip(pieces, framed, strict=True):
        parts[owner].append(states[:, len(before) : states.shape[1] - len(after)])
    return [torch.cat(part, dim=1) if len(part) > 1 else part[0] for part in parts]


def read_framed(
    encoder: Pretrained, texts: Sequence[list[int]], layers: Sequence[int]
) -> list[Tensor]:
    """Per text, [layers, tokens, width]. Each has its special tokens, and fits in one window."""
    states: dict[int, Tensor] = {}

    def read(rows: list[int]) -> None:
        states.update(zip(rows, encoder.read([texts[row] for row in rows], layers), strict=True))

    batches = list(encoder.batches([len(ids) for ids in texts]))
    with encoder.stopping_after(max(layers)):
        if encoder.device.type == "cpu" and not encoder.is_training:
            _side_by_side(read, batches)
        else:
            for rows in batches:
                read(rows)
    return [states[row] for row in range(len(texts))]


def _side_by_side(read: Callable[[list[int]], None], batches: list[list[int]]) -> None:
    """A batch to each core. Cores that share one would wait for each other after every step."""
    cores = torch.get_num_threads()
    lanes = max(1, min(cores, len(batches)))
    try:
        with ThreadPoolExecutor(lanes, "encoder", torch.set_num_threads, (cores // lanes,)) as pool:
            list(pool.map(torch.no_grad()(read), batches))
    finally:
        torch.set_num_threads(cores)
