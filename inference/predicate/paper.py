"""The `paper` recipe: the same network, with the encoder under it fine-tuned."""

from collections.abc import Sequence

from torch import Tensor

from inference.encoder.frozen import source_of
from inference.encoder.tokens import TOKEN_FLAGS, read_texts
from inference.predicate.config import PaperConfig
from inference.predicate.tagger import Tagger
from inference.predicate.training import (
    check_teachable,
    fit_heads,
    phases_of,
    set_aside,
    set_temperatures,
    start_network,
    with_units,
)
from inference.predicate.units import Example
from inference.schemes import Scheme
from inference.training import loop
from inference.training.checkpoints import identity_of
from inference.training.loop import seeded
from inference.training.run import Run
from inference.training.tuning import load_for_tuning, save_tuned

CALIBRATION_FOLDS = 10


def train(
    examples: Sequence[Example],
    config: PaperConfig,
    run: Run,
    *,
    parent: Tagger | None = None,
    model_labelled: Sequence[Example] = (),
    watched: Sequence[Example] = (),
    scheme: Scheme,
) -> Tagger:
    """Fine-tuning twice costs too much, so a tenth of the documents is kept for calibration."""
    check_teachable(examples)
    config = fit_heads(config, [*model_labelled, *examples], parent)
    aside, taught = set_aside(examples, CALIBRATION_FOLDS)
    source = parent.encoder.source if parent else source_of(config.encoder)
    encoder = load_for_tuning(source, run, tuned_layers=config.tuned_layers, depth=config.depth)
    with seeded(config.seed):
        width = encoder.model.config.hidden_size + TOKEN_FLAGS
        network = start_network(config, width, scheme, parent)

    def read(texts: list[str]) -> list[Tensor]:
        found = zip(texts, read_texts(encoder, texts, [config.depth]), strict=True)
        return [tokens.by_character(len(text)) for text, tokens in found]

    inherited = parent.trained_on if parent else frozenset()
    loop.train(
        network,
        phases_of(network, taught, config, read, model_labelled=model_labelled, watched=watched),
        seed=config.seed,
        progress=run.progress,
        encoder=encoder,
        store=run.checkpoints,
        identity=identity_of(config, sorted(inherited), model_labelled, taught, scheme.names),
    )
    tagger = Tagger(
        config,
        network,
        trained_on=inherited.union(example.fingerprint for example in (*model_labelled, *examples)),
        tuned=save_tuned(encoder, run),
    )
    if aside:
        encodings = tagger.encode([example.text for example in with_units(aside)])
        set_temperatures(network, network, aside, encodings)
    return tagger
