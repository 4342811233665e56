"""How alike the leaves of a text are: in their wording, as wholes, and in their openings."""

import zlib
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize, pad

from inference.discourse.decoding.chart import Indices
from inference.discourse.decoding.links import NONE

BUCKETS = 2**16  # character bigrams are hashed, so a model holds no text
TYPICAL, SPREAD = (0.2, 0.3, 0.15), (0.12, 0.2, 0.2)  # of each measure, between news paragraphs
NEIGHBOURS = -3, -2, -1, 1, 2
LIKENESS_SIZE = len(TYPICAL) * (len(NEIGHBOURS) + 4)


def bigrams(*texts: str) -> Tensor:
    pairs = (text[at : at + 2] for text in texts for at in range(len(text) - 1))
    hashes = [zlib.crc32(pair.encode()) % BUCKETS for pair in pairs if pair.isalnum()]
    return torch.from_numpy(np.array(hashes, np.int64))


def compare(texts: Sequence[str], vectors: Tensor, idf: Tensor) -> Tensor:
    """[rows, rows, measures] of scaled cosines, with zeros on the diagonal."""
    hashed = [bigrams(text) for text in texts]
    seen, columns = torch.unique(torch.cat(hashed), return_inverse=True)
    bags = torch.zeros(len(texts), len(seen))
    bags[torch.repeat_interleave(torch.tensor([len(grams) for grams in hashed])), columns] = 1
    units = [normalize(rows, dim=1) for rows in (bags * idf[seen], vectors[:, 0], vectors[:, 1])]
    words, whole, opening = (unit @ unit.T for unit in units)
    # Most overlaps are near zero; the root spreads them out.
    cosines = torch.stack([words.sqrt(), whole, opening], dim=-1)
    scaled = (cosines - torch.tensor(TYPICAL)) / torch.tensor(SPREAD)
    return scaled * (1 - torch.eye(len(texts)))[..., None]


def describe_likeness(among: Tensor, to_title: Tensor) -> Tensor:
    """[leaves, LIKENESS_SIZE]: to the title, the lead, its neighbours, the likest before it."""
    index, reach = torch.arange(len(among)), max(map(abs, NEIGHBOURS))
    padded = pad(among, (0, 0, reach, reach))
    is_earlier = (index[None] < index[:, None])[..., None]
    likest, where = among.masked_fill(~is_earlier, -torch.inf).max(dim=1)
    columns = [
        to_title,
        among[:, 0],
        *(padded[index, index + reach + step] for step in NEIGHBOURS),
        likest.nan_to_num(neginf=0),
        (index[:, None] - where).clamp(min=1).log(),
    ]
    return torch.cat(columns, dim=1)


def likest_links(among: Tensor) -> Indices:
    """[posts, 2]: on each side, the far edge of the leaf most like the one across the post."""
    total, size = among.sum(dim=2).numpy(), len(among)
    inner = [(total[k, :k].argmax(), k + 1 + total[k - 1, k:].argmax()) for k in range(1, size)]
    return np.array([(NONE, NONE), *inner, (NONE, NONE)], np.intp)
