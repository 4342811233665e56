"""Texts through a pretrained encoder, in batches. Gradients flow if they are on."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import torch
from torch import Tensor

from inference.pretrained import Pretrained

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
    tokenised = encoder.tokenizer(
        list(texts), add_special_tokens=False, return_offsets_mapping=True
    )
    states = read_ids(encoder, tokenised["input_ids"], depths, window=MAX_WINDOW)
    return list(map(Tokens, states, tokenised["offset_mapping"]))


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
    layers = [round(depth * encoder.model.config.num_hidden_layers) for depth in depths]
    states: dict[int, Tensor] = {}

    def read(rows: list[int]) -> None:
        framed = encoder.read([pieces[row][1] for row in rows], layers)
        for row, state in zip(rows, framed, strict=True):
            states[row] = state[:, len(before) : state.shape[1] - len(after)]

    batches = list(encoder.batches([len(ids) for _, ids in pieces]))
    with encoder.stopping_after(max(layers)):
        if encoder.model.device.type == "cpu" and not encoder.model.training:
            _side_by_side(read, batches)
        else:
            for rows in batches:
                read(rows)
    parts: list[list[Tensor]] = [[] for _ in texts]
    for row, (owner, _) in enumerate(pieces):
        parts[owner].append(states[row])
    return [torch.cat(part, dim=1) if len(part) > 1 else part[0] for part in parts]


def _side_by_side(read: Callable[[list[int]], None], batches: list[list[int]]) -> None:
    """A batch to each core. Cores that share one would wait for each other after every step."""
    cores = torch.get_num_threads()
    lanes = max(1, min(cores, len(batches)))
    try:
        with ThreadPoolExecutor(lanes, "encoder", torch.set_num_threads, (cores // lanes,)) as pool:
            list(pool.map(torch.no_grad()(read), batches))
    finally:
        torch.set_num_threads(cores)
