"""Trains and loads a parser of either recipe."""

from pathlib import Path
from typing import Any

from inference.discourse.config import Config, PaperConfig
from inference.discourse.examples import Corpus
from inference.discourse.parser import Parser, TrainableParser
from inference.discourse.pointers import training as pointers
from inference.discourse.pointers.parser import PointerParser
from inference.discourse.spans import training as spans
from inference.discourse.spans.parser import SpanParser
from inference.discourse.topics import TopicModel, fit_topics
from inference.folders.earlier.parsers import restore_earlier
from inference.folders.header import FORMAT, opened
from inference.folders.saving import Saved, read_saved
from inference.schemes import GCDT, MCDTB, Scheme
from inference.training.run import Run

PARSERS: dict[str, type[SpanParser | PointerParser]] = {"fast": SpanParser, "paper": PointerParser}


def load(folder: Path, *, device: str | None = None) -> Parser:
    with opened(folder, "parser") as (unpacked, header):
        parser = restore(saved := read_saved(unpacked, header), device=device)
        parser.topic_model = TopicModel.load(unpacked)
        if saved.encoder:
            parser.encoder.load()  # now, since the folder may be a temporary one
    return parser


def restore(saved: Saved, *, device: str | None = None) -> Parser:
    if saved.format < FORMAT:
        return restore_earlier(saved, device)
    return PARSERS[saved.recipe].restore(saved, device)


def fit(
    corpus: Corpus,
    config: Config | PaperConfig,
    run: Run,
    *,
    parent: TrainableParser[Any, Any] | None = None,
    scheme: Scheme | None = None,
) -> SpanParser | PointerParser:
    """Write the model folder. A parent may be of another scheme, whose labels it then learns."""
    scheme = scheme or (parent.scheme if parent else MCDTB if config.unit == "paragraph" else GCDT)
    corpus.check(config, scheme)  # before the minutes that encoding takes
    parent = parent and parent.adapted_to(scheme)
    parser: SpanParser | PointerParser
    if isinstance(config, PaperConfig):
        assert parent is None or isinstance(parent, PointerParser)
        parser = pointers.train(corpus, config, scheme, run, parent)
    else:
        assert parent is None or isinstance(parent, SpanParser)
        parser = spans.train(corpus, config, scheme, run, parent)
    parser.topic_model = fit_topics(corpus.examples, parent.topic_model if parent else None)
    parser.save(run.out)
    return parser
