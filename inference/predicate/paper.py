"""The `paper` recipe: the same network, with the encoder under it fine-tuned."""

from collections.abc import Sequence
from dataclasses import asdict

import torch
from torch import Tensor

from inference.cache import digest
from inference.encoder import source_of
from inference.predicate.batch import Batch
from inference.predicate.config import PaperConfig
from inference.predicate.loss import total_loss
from inference.predicate.tagger import Tagger
from inference.predicate.training import (
    check_teachable,
    count_heads,
    deal,
    fit_heads,
    set_aside,
    set_temperatures,
    start_network,
    with_units,
)
from inference.predicate.units import Example
from inference.runs import Run
from inference.schemes import HEADS, Scheme, scheme_to_learn
from inference.tokens import TOKEN_FLAGS, read_texts
from inference.tuning import Course, fine_tune, load_for_tuning, save_tuned

CALIBRATION_FOLDS = 10


def train(
    examples: Sequence[Example],
    config: PaperConfig,
    run: Run,
    *,
    parent: Tagger | None = None,
    watched: Sequence[Example] = (),
    scheme: Scheme | None = None,
) -> Tagger:
    """Fine-tuning twice would cost too much, so a tenth of the documents only calibrate."""
    scheme = scheme_to_learn(scheme, parent.scheme if parent else None, HEADS)
    check_teachable(examples)
    config = fit_heads(config, examples, parent)
    aside, taught = set_aside(examples, CALIBRATION_FOLDS)
    source = parent.encoder.source if parent else source_of(config.encoder)
    encoder = load_for_tuning(source, run, tuned_layers=config.tuned_layers, depth=config.depth)
    torch.manual_seed(config.seed)
    width = encoder.model.config.hidden_size + TOKEN_FLAGS
    network = start_network(config, width, scheme, parent)

    def loss(rows: Sequence[Example]) -> Tensor:
        texts = [example.text for example in rows]
        read = zip(texts, read_texts(encoder, texts, [config.depth]), strict=True)
        batch = Batch.of(texts, [tokens.by_character(len(text)) for text, tokens in read])
        return total_loss(network, batch, rows, focus=config.focus)

    inherited = parent.trained_on if parent else frozenset()
    course = Course(
        identity=digest([asdict(config), sorted(inherited), repr(taught), scheme.names]),
        epochs=config.epochs,
        seed=config.seed,
        rates=(config.encoder_rate, config.learning_rate),
        deal=lambda: deal(taught, config.batch_size),
        loss=loss,
        count=count_heads,
        watched=watched,
    )
    fine_tune(encoder, network, course, run)
    tagger = Tagger(
        config,
        network,
        trained_on=inherited.union(example.fingerprint for example in examples),
        tuned=save_tuned(encoder, run),
    )
    if aside:
        encodings = tagger.encode([example.text for example in with_units(aside)])
        set_temperatures(network, network, aside, encodings)
    return tagger
