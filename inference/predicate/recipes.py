"""Trains a tagger by either recipe."""

from collections.abc import Sequence
from dataclasses import replace

from inference.encoder.frozen import get_encoder
from inference.predicate import paper, training
from inference.predicate.adapting import adapt
from inference.predicate.arguments import training as arguments
from inference.predicate.config import USUAL_EPOCHS, Config, PaperConfig
from inference.predicate.tagger import Tagger
from inference.predicate.units import Example
from inference.schemes import ARGUMENTS, HEADS, Scheme, scheme_to_learn
from inference.training.run import Run


def fit(
    examples: Sequence[Example],
    config: Config,
    run: Run,
    *,
    parent: Tagger | None = None,
    model_labelled: Sequence[Example] = (),
    watched: Sequence[Example] = (),
    scheme: Scheme | None = None,
) -> Tagger:
    """Write the model folder. It learns from the `model_labelled` examples first.

    The loss on the `watched` examples is reported, and no more.
    """
    with_arguments = arguments.has_arguments([*model_labelled, *examples])
    learned = scheme_to_learn(
        scheme, parent.scheme if parent else None, ARGUMENTS if with_arguments else HEADS
    )
    if parent and scheme and _further_labels(scheme) != _further_labels(learned):
        parent = adapt(parent, scheme)
    scheme = parent.scheme if parent else learned
    inherited = parent.arguments if parent else None
    if isinstance(config, PaperConfig):
        tagger = paper.train(
            examples,
            config,
            run,
            parent=parent,
            model_labelled=model_labelled,
            watched=watched,
            scheme=scheme,
        )
        texts = [example.text for example in (*model_labelled, *examples) if with_arguments]
        encodings = tagger.encode(texts, progress=run.progress)
        config = replace(config, epochs=USUAL_EPOCHS)  # those asked for were for tuning the encoder
    else:
        encoder = get_encoder(config.encoder, device=run.device)
        if parent:
            encoder.check_weights(config, run.progress)
        config = replace(config, encoder_digest=encoder.digest(run.progress))
        encodings = training.encode_all(
            encoder,
            [*model_labelled, *examples, *watched],
            config,
            cache=run.cache,
            progress=run.progress,
        )
        tagger = training.train(
            examples,
            encodings,
            config,
            parent=parent,
            model_labelled=model_labelled,
            watched=watched,
            progress=run.progress,
            scheme=scheme,
        )
    if with_arguments and scheme.roles:
        network = arguments.train(
            examples,
            encodings,
            config,
            scheme.role_names,
            parent=inherited,
            model_labelled=model_labelled,
            progress=run.progress,
        )
        tagger = tagger.with_network(network)
    elif not isinstance(config, PaperConfig):  # the parent's does not fit a tuned encoder
        tagger = tagger.with_network(inherited)
    tagger.save(run.out)
    return tagger


def _further_labels(scheme: Scheme) -> tuple[Sequence[str], Sequence[str]]:
    return scheme.role_names, scheme.event_names
