"""Trains a tagger by either recipe."""

from collections.abc import Sequence
from dataclasses import replace

from inference.encoder.frozen import get_encoder
from inference.predicate import paper, training
from inference.predicate.config import Config, PaperConfig
from inference.predicate.tagger import Tagger
from inference.predicate.units import Example
from inference.schemes import HEADS, Scheme, scheme_to_learn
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
    scheme = scheme_to_learn(scheme, parent.scheme if parent else None, HEADS)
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
    tagger.save(run.out)
    return tagger
