"""Texts through a pretrained encoder, in batches of like length. Gradients flow if they are on."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import torch
from torch import Tensor

from inference.pretrained import Pretrained

MAX_WINDOW = 512
TOKEN_FLAGS = 2
MIN_FILL = 0.9  # a text joins a batch only if padding would be at most a tenth of its row
CPU_BATCH = 512  # tokens: more fall out of the processor's cache
GPU_BATCH = 16_384
# Attention on a CPU is twice as fast at a multiple of this length, which repays the padding.
ALIGNMENT = 16
ALIGNED_FROM = 64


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
        (owner, ids[at : at + room])
        for owner, ids in enumerate(texts)
        for at in range(0, max(len(ids), 1), room)
    ]
    layers = [round(depth * encoder.model.config.num_hidden_layers) for depth in depths]
    lengths = [len(before) + len(ids) + len(after) for _, ids in pieces]
    states: dict[int, Tensor] = {}

    def read(rows: list[int]) -> None:
        longest = lengths[rows[0]]
        if longest > ALIGNED_FROM:
            longest = min(longest + -longest % ALIGNMENT, encoder.window(window))
        padding = [encoder.tokenizer.pad_token_id or 0] * longest
        ids = torch.tensor([[*before, *pieces[r][1], *after, *padding][:longest] for r in rows])
        mask = torch.arange(longest) < torch.tensor([lengths[row] for row in rows])[:, None]
        hidden = encoder.run(ids, mask.long())
        # [rows, depths, tokens, width]
        picked = torch.stack([hidden[layer] for layer in layers], dim=1).cpu().float()
        for row, state in zip(rows, picked, strict=True):
            states[row] = state[:, len(before) : lengths[row] - len(after)]

    is_cpu = encoder.model.device.type == "cpu"
    batches = list(_batches(lengths, CPU_BATCH if is_cpu else GPU_BATCH))
    with encoder.stopping_after(max(layers)):
        if is_cpu and not encoder.model.training:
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


def _batches(lengths: Sequence[int], size: int) -> Iterator[list[int]]:
    """Indices in groups of like length, the longest first."""
    batch: list[int] = []
    for row in sorted(range(len(lengths)), key=lambda r: -lengths[r]):
        longest = lengths[batch[0]] if batch else 0
        if lengths[row] < MIN_FILL * longest or (len(batch) + 1) * longest > size:
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch
