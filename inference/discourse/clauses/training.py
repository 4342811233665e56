"""Trains the segmenters and the scorers, from nothing or onward from a parent model."""

import copy
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, nn

from inference.discourse.clauses.characters import check_text
from inference.discourse.clauses.config import USUAL_EPOCHS, ClauseConfig
from inference.discourse.clauses.encoding import Encoding, encode
from inference.discourse.clauses.gold import tree_loss
from inference.discourse.clauses.lessons import Lesson, Tree, boundary_loss, crops
from inference.discourse.clauses.network import Network
from inference.discourse.clauses.parser import ClauseParser
from inference.discourse.clauses.scorer import Scorer, classes_of
from inference.discourse.clauses.segmenter import Segmenter
from inference.discourse.segments import Segment
from inference.discourse.tree import Example, validate
from inference.encoder import get_encoder
from inference.epochs import count_epochs
from inference.errors import WenmaiError
from inference.grouping import runs_within
from inference.label_rows import pick_outputs
from inference.messages import tr
from inference.progress import Progress, silent
from inference.runs import Run
from inference.schemes import GCDT, Scheme
from inference.schemes.mapping import sources
from inference.seeding import repeatable

SEGMENTS_AT_ONCE = 200
MIN_STEPS = 60
SENTENCE_SHARE = 0.15  # how often a tree is shown with sentences for leaves
EXCERPTS = 4  # of each text, in each epoch
WARM_UP = 0.1
RATES = {Scorer: 1, Segmenter: 2}  # times the learning rate
WEIGHT_DECAYS = {Scorer: 0.05, Segmenter: 0.2}
PARENT_RATE = 0.2  # of the learning rate, for the weights that a parent has trained


Batch = TypeVar("Batch")


class Read(NamedTuple):
    example: Example
    encoding: Encoding


def fit(
    examples: Sequence[Example],
    config: ClauseConfig,
    run: Run,
    *,
    parent: ClauseParser | None = None,
    watched: Sequence[Example] = (),
    scheme: Scheme | None = None,
) -> ClauseParser:
    """Write the model folder. The loss on the `watched` examples is reported, and no more.

    A parent may be of another scheme: the labels that it does not know are learned anew.
    """
    scheme = scheme or (parent.scheme if parent else GCDT)
    _check([*examples, *watched], scheme)  # before the minutes that encoding takes
    if not any(example.nodes for example in examples):
        raise WenmaiError(
            tr("There is nothing to train on: it takes a tree of at least two segments.")
        )
    if parent:  # it has learned to do without paragraph breaks, and encoding twice is slow
        config = replace(config, run_together=0.0)
    ways = [_ways(example, config) for example in examples] + [[one] for one in watched]
    encoder, read = get_encoder(config.encoder, device=run.device), list[list[Read]]()
    options = {"cache": run.cache, "progress": run.progress}
    for own in ways:
        read.append([Read(e, encode(encoder, e.paragraphs, config, **options)) for e in own])  # type: ignore[arg-type]
        run.progress("encode", len(read), len(ways))
    taught, unseen = read[: len(examples)], [own[0] for own in read[len(examples) :]]
    parser = train(taught, config, scheme, parent=parent, watched=unseen, progress=run.progress)
    parser.save(run.out)
    return parser


def _check(examples: Sequence[Example], scheme: Scheme) -> None:
    for number, example in enumerate(examples, 1):
        try:
            if not example.segments:
                raise WenmaiError(tr("Its tree is of paragraphs, and has no segments."))
            check_text(example.paragraphs)
            validate(example.nodes, len(example.segments), scheme=scheme, segmented=True)
        except WenmaiError as error:
            title = (example.title or "".join(example.paragraphs[:1]))[:40]
            raise error.at(tr("Article {number} “{title}”", number=number, title=title)) from None


def _ways(example: Example, config: ClauseConfig) -> list[Example]:
    is_twice = config.run_together and len(example.paragraphs) > 1
    return [example, run_together(example)] if is_twice else [example]


def run_together(example: Example) -> Example:
    """As one paragraph, which is how an rs3 file has it."""
    before = [0, *accumulate(map(len, example.paragraphs))]
    segments = [
        Segment(1, before[paragraph - 1] + start, before[paragraph - 1] + end)
        for paragraph, start, end in example.segments or ()
    ]
    return replace(example, paragraphs=["".join(example.paragraphs)], segments=segments)


def train(
    texts: Sequence[Sequence[Read]],
    config: ClauseConfig,
    scheme: Scheme,
    *,
    parent: ClauseParser | None = None,
    watched: Sequence[Read] = (),
    progress: Progress = silent,
) -> ClauseParser:
    """Each text comes as it is, and then perhaps run together. Losses are the trees', per node."""
    columns = {one: at for at, one in enumerate(classes_of(scheme))}
    lessons = [[Lesson.of(*one, columns) for one in own] for own in texts]
    unseen = [Lesson.of(*one, columns).tree for one in watched if one.example.nodes]
    batches = len(list(_batches([own[0].tree for own in lessons])))
    epochs = count_epochs(config.epochs, usual=USUAL_EPOCHS, batches=batches, min_steps=MIN_STEPS)
    config, chance = replace(config, epochs=epochs), random.Random(config.seed)

    def drawn() -> list[Lesson]:
        return [own[-1 if chance.random() < config.run_together else 0] for own in lessons]

    with repeatable(config.seed):
        network = _start(config, texts[0][0].encoding, scheme, parent)
        members: list[Scorer | Segmenter] = [*network.segmenters, *network.scorers]
        courses = {
            member: _Course(member, config, is_onward=parent is not None) for member in members
        }
        for epoch in range(epochs):
            network.train()
            for segmenter in network.segmenters:
                progress("train", epoch, epochs)
                # A segmenter takes longer to learn, so it gets half of the texts a second time.
                pieces = list(crops([*drawn(), *drawn()[epoch % 2 :: 2]], chance))
                courses[segmenter].run(epoch, pieces, partial(boundary_loss, segmenter))
            total, nodes = 0.0, 0
            for scorer in network.scorers:
                progress("train", epoch, epochs)
                trees = _shuffled_trees(drawn(), chance)
                nodes += _count(trees)
                total += courses[scorer].run(
                    epoch, list(_batches(trees)), partial(_loss, scorer, chance=chance)
                )
            losses = {"loss": total / max(nodes, 1)}
            if unseen:
                losses["held_out"] = _held_out_loss(network, unseen)
            progress("train", epoch + 1, epochs, **losses)
    examples = [own[0].example for own in texts]
    trained_on = {example.fingerprint for example in examples}
    return ClauseParser(
        config, network, trained_on=trained_on.union(parent.trained_on if parent else ())
    )


def _start(
    config: ClauseConfig, sample: Encoding, scheme: Scheme, parent: ClauseParser | None
) -> Network:
    if parent:
        parent.check_width(sample)
        network = _with_scheme(parent.network, scheme)
    else:
        network = Network(config, sample.width, scheme)
    if config.unit == "sentence" and not (parent and parent.config.unit == "sentence"):
        for segmenter in network.segmenters:
            segmenter.follow_sentence_rule()
    return network


def _with_scheme(parent: Network, scheme: Scheme) -> Network:
    """A copy, with an output for each relation and Center of the scheme."""
    network, old = copy.deepcopy(parent), parent.scheme
    columns = {(old.index(name), center): at for at, (name, center) in enumerate(classes_of(old))}
    rows = dict(zip(scheme.names, sources(old, scheme), strict=True))
    kept = [columns.get((rows[name], center)) for name, center in classes_of(scheme)]  # type: ignore[arg-type]
    network.scheme = scheme
    for scorer in network.scorers:
        pick_outputs(scorer.labels.out, kept)
    return network


def _shuffled_trees(lessons: Sequence[Lesson], chance: random.Random) -> list[Tree]:
    trees = [one.tree for one in lessons]
    trees += [one.sentence_tree for one in lessons if chance.random() < SENTENCE_SHARE]
    trees += [tree for one in lessons for tree in one.excerpts.draw(EXCERPTS, chance)]
    chance.shuffle(trees)
    return [tree for tree in trees if _count([tree])]


def _batches(trees: Sequence[Tree]) -> Iterator[list[Tree]]:
    return runs_within(SEGMENTS_AT_ONCE, trees, lambda tree: _count([tree]) + 1)


def _count(trees: Sequence[Tree]) -> int:
    """Of their nodes."""
    return sum(len(gold.depths) - 2 for _, gold in trees)


def _loss(scorer: Scorer, trees: Sequence[Tree], chance: random.Random | None) -> Tensor:
    return torch.stack([tree_loss(scorer, scorer(f), gold, chance) for f, gold in trees]).sum()


@torch.no_grad()
def _held_out_loss(network: Network, trees: Sequence[Tree]) -> float:
    losses = [_loss(scorer, trees, None).item() for scorer in network.eval().scorers]
    return sum(losses) / len(losses) / _count(trees)


class _Course:
    """One member's optimiser. Its rate rises briefly, and then falls to nothing."""

    def __init__(
        self, member: Scorer | Segmenter, config: ClauseConfig, *, is_onward: bool
    ) -> None:
        self._weights, self._epochs = list(member.parameters()), config.epochs
        rate, decay = config.learning_rate * RATES[type(member)], WEIGHT_DECAYS[type(member)]
        groups = [
            {"params": [weight], "peak": rate * _share(name, is_onward)}
            for name, weight in member.named_parameters()
        ]
        self._optimiser = torch.optim.AdamW(groups, weight_decay=decay, fused=True)

    def run(
        self, epoch: int, batches: Sequence[Batch], loss_of: Callable[[Batch], Tensor]
    ) -> float:
        total = 0.0
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / self._epochs
            for group in self._optimiser.param_groups:
                group["lr"] = group["peak"] * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            self._optimiser.zero_grad()
            (loss := loss_of(batch)).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(self._weights, 1.0)
            self._optimiser.step()
            total += loss.item()
        return total


def _share(name: str, is_onward: bool) -> float:
    """The last layers, which may have new labels or a new unit to learn, keep the full rate."""
    return PARENT_RATE if is_onward and "out." not in name else 1.0
