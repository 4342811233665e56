"""Trains a tagger by either recipe."""

from collections.abc import Sequence

from inference.encoder import get_encoder
from inference.predicate import paper, training
from inference.predicate.config import Config, PaperConfig
from inference.predicate.tagger import Tagger
from inference.predicate.units import Example
from inference.runs import Run
from inference.schemes import HEADS, Scheme, scheme_to_learn


def fit(
    examples: Sequence[Example],
    config: Config,
    run: Run,
    *,
    parent: Tagger | None = None,
    watched: Sequence[Example] = (),
    scheme: Scheme | None = None,
) -> Tagger:
    """Write the model folder. The loss on the `watched` examples is reported, and no more."""
    scheme = scheme_to_learn(scheme, parent.scheme if parent else None, HEADS)
    if isinstance(config, PaperConfig):
        tagger = paper.train(examples, config, run, parent=parent, watched=watched, scheme=scheme)
    else:
        encoder = get_encoder(config.encoder, device=run.device)
        encodings = training.encode_all(
            encoder, [*examples, *watched], config, cache=run.cache, progress=run.progress
        )
        tagger = training.train(
            examples,
            encodings,
            config,
            parent=parent,
            watched=watched,
            progress=run.progress,
            scheme=scheme,
        )
    tagger.save(run.out)
    return tagger
