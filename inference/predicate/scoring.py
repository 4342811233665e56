"""The network's raw opinion of each sentence, as plain data."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from inference.grouping import group
from inference.predicate.arguments.windows import Array
from inference.predicate.batch import Batch
from inference.predicate.network import Network
from inference.predicate.segmenting import Offsets

BATCH_SIZE = 4000  # characters


@dataclass(frozen=True)
class Scored:
    span: Offsets
    score: float
    pattern: str
    moved_from: list[Offsets]  # the generated spans that regression moved here
    by_regression: bool = False  # it was not generated, so only regression made it a candidate
    event: str | None = None


@dataclass(frozen=True)
class Fragment:
    span: Offsets
    score: float  # that it has a head
    candidates: list[Scored] = field(default_factory=list)


@dataclass(frozen=True)
class Scores:
    starts: list[float]  # per character, the probability that a head starts with it
    ends: list[float]
    fragments: list[Fragment]  # those that have candidates
    vectors: Array | None = field(default=None, compare=False)  # that arguments are drafted from


def score_all(
    network: Network, texts: Sequence[str], encodings: Mapping[str, Tensor]
) -> list[Scores]:
    found: dict[int, Scores] = {}
    for rows in group([len(text) for text in texts], BATCH_SIZE):
        batch = Batch.of([texts[row] for row in rows], [encodings[texts[row]] for row in rows])
        found.update(zip(rows, _score(network, batch), strict=True))
    return [found[row] for row in range(len(texts))]


@torch.no_grad()
def _score(network: Network, batch: Batch) -> list[Scores]:
    output = network.eval()(batch)
    stride = batch.vectors.shape[1] + 2

    def local(span: Sequence[int]) -> Offsets:
        return span[0] % stride - 1, span[1] % stride - 1

    generated = set(map(tuple, output.generated.tolist()))
    sources = defaultdict(list)
    for before, after in zip(output.generated.tolist(), output.moved.tolist(), strict=True):
        if before != after:
            sources[tuple(after)].append(local(before))
    spans = batch.fragments.tolist()
    fragments = list(map(Fragment, map(local, spans), output.headed.tolist()))
    types, count = (None, *network.events), len(output.candidates)
    events = [0] * count if output.events is None else output.events.argmax(dim=1).tolist()
    for span, home, score, pattern, event in zip(
        output.candidates.tolist(),
        batch.fragment_at[output.candidates[:, 0]].tolist(),
        output.scores.tolist(),
        output.patterns.argmax(dim=1).tolist(),
        events,
        strict=True,
    ):
        name, is_new = network.patterns[pattern], tuple(span) not in generated
        scored = Scored(local(span), score, name, sources[tuple(span)], is_new, types[event])
        fragments[home].candidates.append(scored)

    boundaries = output.boundaries.sigmoid() * batch.is_letter[:, None]
    sentences = []
    for origin, length in zip(batch.origins, batch.lengths.tolist(), strict=True):
        starts, ends = boundaries[origin : origin + length].T.tolist()
        sentences.append(Scores(starts, ends, []))
    for span, fragment in zip(spans, fragments, strict=True):
        if fragment.candidates:
            sentences[span[0] // stride].fragments.append(fragment)
    return sentences
