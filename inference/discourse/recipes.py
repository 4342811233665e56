"""Trains and loads a parser of either recipe."""

from collections.abc import Sequence
from pathlib import Path

from inference.discourse.article_parser import ArticleParser
from inference.discourse.clauses.config import unit_of
from inference.discourse.clauses.parser import ClauseParser
from inference.discourse.config import Config, PaperConfig
from inference.discourse.examples import check_labels
from inference.discourse.fast import training
from inference.discourse.fast.encoding import encode_all
from inference.discourse.fast.parser import FastParser
from inference.discourse.long.pieces import in_pieces
from inference.discourse.paper import training as paper
from inference.discourse.paper.parser import PaperParser
from inference.discourse.tree import Example
from inference.encoder import get_encoder
from inference.folder import read_folder
from inference.runs import Run
from inference.schemes import MCDTB, Scheme, scheme_to_learn


def load(folder: Path, *, device: str | None = None) -> ArticleParser:
    with read_folder(folder, "parser") as saved:
        if unit_of(saved.settings) != "paragraph":
            return ClauseParser.restore(saved, device=device)
        return (PaperParser if saved.encoder else FastParser).restore(saved, device=device)


def fit(
    examples: Sequence[Example],
    config: Config | PaperConfig,
    run: Run,
    *,
    parent: ArticleParser | None = None,
    watched: Sequence[Example] = (),
    scheme: Scheme | None = None,
) -> ArticleParser:
    """Write the model folder. The loss on the `watched` examples is reported, and no more."""
    scheme = scheme_to_learn(scheme, parent.scheme if parent else None, MCDTB)
    check_labels([*examples, *watched], scheme)  # before the minutes that encoding takes
    texts = {example.fingerprint for example in examples if example.nodes}
    examples, watched = in_pieces(examples), in_pieces(watched)
    parser: ArticleParser
    if isinstance(config, PaperConfig):
        assert parent is None or isinstance(parent, PaperParser)
        parser = paper.train(examples, config, run, parent=parent, watched=watched, scheme=scheme)
    else:
        assert parent is None or isinstance(parent, FastParser)
        encoder, count = get_encoder(config.encoder, device=run.device), len(examples)
        both = encode_all(
            encoder, [*examples, *watched], config, cache=run.cache, progress=run.progress
        )
        parser = training.train(
            examples,
            both[:count],
            config,
            parent=parent,
            watched=list(zip(watched, both[count:], strict=True)),
            progress=run.progress,
            scheme=scheme,
        )
    parser.trained_on = frozenset(texts.union(parent.trained_on if parent else ()))
    parser.save(run.out)
    return parser
