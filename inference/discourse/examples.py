"""What a parser is taught, and the phases in which either recipe learns it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from inference.discourse.config import ParserConfig
from inference.discourse.parser import TrainableParser
from inference.discourse.spans.characters import check_text
from inference.discourse.spans.gold import Gold
from inference.discourse.trees.tree import Example, check_node, validate
from inference.encoder.cache import recall, remember
from inference.encoder.pretrained import Pretrained
from inference.errors import WenmaiError
from inference.folders.saving import compact
from inference.grouping import runs_within
from inference.messages import tr
from inference.schemes import Scheme
from inference.training import loop
from inference.training.checkpoints import identity_of
from inference.training.epochs import count_epochs
from inference.training.label_rows import has_blank_outputs
from inference.training.loop import Phase
from inference.training.run import Run

MIN_STEPS = 60  # a dozen articles are one batch, and need more passes than a treebank
DECAY = 0.05
# The usual epochs, and the share of the learning rate
FROM_NOTHING, AFTER_PRETRAINING, AFTER_PARENT = (16, 1), (6, 0.5), (8, 0.5)

Read = TypeVar("Read")
Tree = tuple[Read, Gold]  # a text as a recipe reads it, and its right tree
Draw = Callable[[], list[Tree[Read]]]  # an epoch's trees


@dataclass(frozen=True, kw_only=True)
class Corpus:
    examples: Sequence[Example]
    model_labelled: Sequence[Example] = ()  # learned from first
    structures: Sequence[Example] = ()  # of any scheme and unit: only their shape is learned
    watched: Sequence[Example] = ()  # their loss is reported, and no more

    @property
    def fingerprints(self) -> frozenset[int]:
        taught = *self.examples, *self.model_labelled, *self.structures
        return frozenset(example.fingerprint for example in taught if example.nodes)

    def check(self, config: ParserConfig, scheme: Scheme) -> None:
        is_segmented = config.unit != "paragraph"
        for number, example in enumerate([*self.examples, *self.model_labelled, *self.watched], 1):
            try:
                (_check_segmented if is_segmented else _check_nodes)(example, scheme)
            except WenmaiError as error:
                title = (example.title or "".join(example.paragraphs[:1]))[:40]
                raise error.at(
                    tr("Article {number} “{title}”", number=number, title=title)
                ) from None
        if not any(example.nodes for example in self.examples):
            raise WenmaiError(
                tr("There is nothing to train on: it takes a tree of at least two segments.")
                if is_segmented
                else tr("There is nothing to train on: it takes a tree of at least two paragraphs.")
            )


def _check_nodes(example: Example, scheme: Scheme) -> None:
    for node in example.nodes:
        check_node(node, len(example.paragraphs), scheme=scheme)


def _check_segmented(example: Example, scheme: Scheme) -> None:
    if not example.segments:
        raise WenmaiError(tr("Its tree is of paragraphs, and has no segments."))
    check_text(example.paragraphs)
    validate(example.nodes, len(example.segments), scheme=scheme, segmented=True)


def over_paragraphs(example: Example, scheme: Scheme | None) -> Gold:
    """Where a tree's clauses cross paragraphs, it branches to the right."""
    if not example.segments:
        return Gold.of(example.nodes, len(example.paragraphs), scheme)
    posts = [at for at, segment in enumerate(example.segments) if segment.start == 0]
    return Gold.of(example.nodes, len(example.segments), scheme).at([*posts, len(example.segments)])


def phases_of(
    config: ParserConfig,
    loss: Callable[[Sequence[Tree[Read]]], Tensor],
    *,
    first: Draw[Read] | None,
    main: Draw[Read],
    watched: list[Tree[Read]],
    parent: TrainableParser[Any, Any] | None,
    encoder_rate: float = 0,
) -> list[Phase[Tree[Read]]]:
    """On the `first` trees, if there are any, and then on the `main` ones."""
    size, rate = config.batch_size, config.learning_rate
    usual, pace = AFTER_PARENT if parent else AFTER_PRETRAINING if first else FROM_NOTHING
    if parent and any(has_blank_outputs(one.out) for one in parent.network.label_layers()):
        usual, pace = FROM_NOTHING  # some labels are new to it
    batches = len(deal(main(), size))
    last = Phase(
        epochs=count_epochs(config.epochs, usual=usual, batches=batches, min_steps=MIN_STEPS),
        rate=rate * pace,
        encoder_rate=encoder_rate * pace,
        decay=DECAY,
        anchor=config.anchor if parent else 0,
        deal=lambda: deal(main(), size),
        loss=loss,
        count=count_nodes,
        watched=deal(watched, size),
    )
    if not first:
        return [last]
    # A parent knows more than these trees can teach, so it is held here too.
    pretraining = replace(
        last,
        stage="pretrain",
        epochs=config.pretraining_epochs,
        rate=rate * (pace if parent else 1),
        encoder_rate=encoder_rate * (pace if parent else 1),
        deal=lambda: deal(first(), 2 * size),
        watched=(),
    )
    return [pretraining, last]


def learn(
    network: nn.Module,
    phases: Sequence[Phase[Any]],
    corpus: Corpus,
    config: ParserConfig,
    scheme: Scheme,
    run: Run,
    *,
    inherited: frozenset[int],
    tuned: Pretrained | None = None,
) -> None:
    """Run the phases. What pretraining gives is cached, so that the folds of a scoring share it."""
    train = partial(loop.train, network, seed=config.seed, progress=run.progress, encoder=tuned)
    if phases[0].stage == "pretrain" and not (tuned or inherited):
        key = [
            "pretrained",
            identity_of(config, corpus.model_labelled, corpus.structures, scheme.names),
        ]
        if (weights := recall(run.cache, key)) is None:
            train(phases[:1])
            remember(run.cache, key, weights := parameters_to_vector(network.parameters()).detach())
        vector_to_parameters(weights, network.parameters())
        phases = phases[1:]
    identity = identity_of(config, corpus, scheme.names, sorted(inherited))
    train(phases, store=run.checkpoints, identity=identity)
    network.load_state_dict(compact(network.state_dict()))  # so that saving changes no parse


def deal(trees: Sequence[Tree[Read]], size: int) -> list[list[Tree[Read]]]:
    """Shuffled batches of about `size` leaves, each of texts that are roughly alike in length."""
    usable = [tree for tree in trees if tree[1].size > 1]
    lengths = torch.tensor([gold.size for _, gold in usable]) * (1 + 1.5 * torch.rand(len(usable)))
    ordered = (usable[at] for at in lengths.argsort().tolist())
    batches = list(runs_within(size, ordered, lambda tree: tree[1].size))
    return [batches[at] for at in torch.randperm(len(batches)).tolist()]


def count_nodes(trees: Sequence[Tree[Read]]) -> int:
    return sum(gold.size - 1 for _, gold in trees)
