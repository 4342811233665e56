"""Trains the `fast` recipe, from nothing or onward from a parent model."""

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import torch
from torch import Tensor

from inference.encoder.cache import Cache
from inference.encoder.frozen import Encoder
from inference.errors import WenmaiError
from inference.grouping import group
from inference.messages import tr
from inference.predicate.batch import Batch
from inference.predicate.calibration import MIN_CHOICES, calibrate
from inference.predicate.config import USUAL_EPOCHS, Config, PaperConfig
from inference.predicate.decoding import Temperatures
from inference.predicate.encoding import encode
from inference.predicate.folds import assign_folds
from inference.predicate.loss import total_loss
from inference.predicate.metrics import answers, score
from inference.predicate.network import Network
from inference.predicate.scoring import score_all
from inference.predicate.tagger import Tagger
from inference.predicate.units import Example
from inference.progress import Progress, Stage, silent
from inference.schemes import Scheme
from inference.training import loop
from inference.training.epochs import count_epochs
from inference.training.label_rows import has_blank_outputs
from inference.training.loop import Phase, seeded

MIN_STEPS = 40  # a few judgments are a few batches, and need more passes than a corpus
CALIBRATION_FOLDS = 5
PRETRAINING_EPOCHS = 6
MIN_PACE = 0.15
LONGEST_HEAD = 64  # characters: the number of candidates grows with it

AnyConfig = TypeVar("AnyConfig", bound=Config)


def with_units(examples: Sequence[Example]) -> list[Example]:
    """The sentences, and their units as sentences: the tagger is asked about both."""
    units = [unit for example in examples if len(example.units) > 1 for unit in example.by_unit()]
    return [*examples, *units]


def encode_all(
    encoder: Encoder,
    examples: Sequence[Example],
    config: Config,
    *,
    cache: Cache | None = None,
    progress: Progress = silent,
) -> dict[str, Tensor]:
    texts = [example.text for example in with_units(examples)]
    return encode(encoder, texts, depth=config.depth, cache=cache, progress=progress)


def train(
    examples: Sequence[Example],
    encodings: Mapping[str, Tensor],
    config: Config,
    *,
    parent: Tagger | None = None,
    model_labelled: Sequence[Example] = (),
    watched: Sequence[Example] = (),
    progress: Progress = silent,
    scheme: Scheme,
) -> Tagger:
    """Fit a tagger to the examples. `progress` gets each epoch's mean loss per head.

    Confidences can only be calibrated on unseen sentences. So a first network, trained without
    a fifth of the documents, gives the temperatures for the one that is trained on them all.
    """
    check_teachable(examples)
    batches = math.ceil(sum(len(example.text) for example in examples) / config.batch_size)
    epochs = count_epochs(config.epochs, usual=USUAL_EPOCHS, batches=batches, min_steps=MIN_STEPS)
    config = fit_heads(replace(config, epochs=epochs), [*model_labelled, *examples], parent)
    pace = _pace(parent, examples, encodings) if parent else 1
    paced = replace(config, learning_rate=config.learning_rate * pace)

    def fit(examples: Sequence[Example], watched: Sequence[Example], report: Progress) -> Network:
        with seeded(config.seed):
            network = start_network(config, encodings[examples[0].text].shape[1], scheme, parent)
        phases = phases_of(
            network, examples, paced, read, model_labelled=model_labelled, watched=watched
        )
        loop.train(network, phases, seed=config.seed, progress=report)
        return network

    def read(texts: list[str]) -> list[Tensor]:
        return [encodings[text] for text in texts]

    def calibrating(stage: Stage, done: int, total: int, **losses: float) -> None:
        progress("calibrate", done, total)

    network = fit(examples, watched, progress)
    aside, rest = set_aside(examples, CALIBRATION_FOLDS)
    if aside:
        set_temperatures(network, fit(rest, (), calibrating), aside, encodings)
    trained_on = {example.fingerprint for example in (*model_labelled, *examples)}
    return Tagger(config, network, trained_on=trained_on.union(parent.trained_on if parent else ()))


def fit_heads(config: AnyConfig, examples: Sequence[Example], parent: Tagger | None) -> AnyConfig:
    """The settings with room for the examples' longest head, and for the parent's."""
    longest = max((end - start for one in examples for start, end in one.heads), default=0)
    inherited = parent.config.max_head if parent else 0
    return replace(config, max_head=max(config.max_head, inherited, min(longest, LONGEST_HEAD)))


def start_network(config: Config, width: int, scheme: Scheme, parent: Tagger | None) -> Network:
    if not parent:
        return Network(config, width, scheme)
    network = copy.deepcopy(parent.network)
    network.allow_heads_of(config.max_head)
    return network


def count_heads(examples: Sequence[Example]) -> int:
    return sum(len(example.units) for example in examples)


def check_teachable(examples: Sequence[Example]) -> None:
    if not count_heads(examples):
        raise WenmaiError(tr("There is nothing to train on: it takes a sentence with a head."))


def set_aside(examples: Sequence[Example], folds: int) -> tuple[list[Example], list[Example]]:
    """One fold to calibrate on, unless it would be too small for that, and the rest."""
    aside, *others = assign_folds(examples, folds)
    if count_heads(aside) < MIN_CHOICES or not any(others):
        return [], list(examples)
    return aside, [example for fold in others for example in fold]


def set_temperatures(
    network: Network, probe: Network, unseen: Sequence[Example], encodings: Mapping[str, Tensor]
) -> None:
    """To those that suit the `probe` on sentences that it was not trained on."""
    unseen = with_units(unseen)
    scores = score_all(probe, [example.text for example in unseen], encodings)
    before = Temperatures(*network.temperatures.tolist())
    network.temperatures = torch.tensor(calibrate(unseen, scores, before))


def _pace(parent: Tagger, examples: Sequence[Example], encodings: Mapping[str, Tensor]) -> float:
    """The share of the learning rate to use: little for a few slips, all for new conventions."""
    parent.check_width(encodings)
    layers = [parent.network.classify.get_submodule("2")]
    if parent.network.typify and any(unit.event for one in examples for unit in one.units):
        layers.append(parent.network.typify)
    if any(map(has_blank_outputs, layers)):  # labels that are new to it
        return 1
    agreement = score(answers(parent, examples, encodings, split=True))
    return min(1, max(MIN_PACE, 2 * (1 - agreement.f / 100)))


def phases_of(
    network: Network,
    examples: Sequence[Example],
    config: Config,
    read: Callable[[list[str]], Sequence[Tensor]],
    *,
    model_labelled: Sequence[Example] = (),
    watched: Sequence[Example] = (),
) -> list[Phase[Example]]:
    """`read` gives the texts' vectors."""

    def loss(rows: Sequence[Example]) -> Tensor:
        texts = [example.text for example in rows]
        return total_loss(network, Batch.of(texts, read(texts)), rows, focus=config.focus)

    groups = group([len(example.text) for example in watched], config.batch_size)
    main = Phase(
        epochs=config.epochs,
        rate=config.learning_rate,
        encoder_rate=config.encoder_rate if isinstance(config, PaperConfig) else 0,
        deal=lambda: deal(examples, config.batch_size),
        loss=loss,
        count=count_heads,
        watched=[[watched[row] for row in rows] for rows in groups],
    )
    if not model_labelled:
        return [main]
    first = replace(
        main,
        stage="pretrain",
        epochs=PRETRAINING_EPOCHS,
        deal=lambda: deal(model_labelled, config.batch_size),
        watched=(),
    )
    return [first, main]


def deal(examples: Sequence[Example], size: int) -> list[list[Example]]:
    """One epoch's batches, shuffled. Each sentence comes whole or, at random, cut."""
    shown = [
        part
        for example, toss in zip(examples, torch.rand(len(examples)), strict=True)
        for part in (example.by_unit() if toss < 0.5 and example.units else [example])
    ]
    jitter = (1 + 0.2 * torch.rand(len(shown))).tolist()
    lengths = [len(example.text) * factor for example, factor in zip(shown, jitter, strict=True)]
    batches = [[shown[row] for row in rows] for rows in group(lengths, size)]
    return [batches[at] for at in torch.randperm(len(batches))]
