"""`wenmai train` and `wenmai evaluate` for the parser."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from annotate.articles.documents import to_example
from annotate.learning.lessons import Lesson, Table
from annotate.learning.storage import EncodingCache
from annotate.projects.kinds import Document
from inference import load_parser
from inference.discourse.config import Config
from inference.discourse.encoding import Encoding
from inference.discourse.evaluation import cross_validate
from inference.discourse.metrics import left_joining, score
from inference.discourse.parser import Parser
from inference.discourse.training import encode_all, train
from inference.discourse.tree import Example
from inference.encoder import get_encoder


def train_model(documents: Iterable[Document], lesson: Lesson, out: Path) -> str:
    parent, config, examples, encodings = _prepare(documents, lesson)
    train(examples, encodings, config, parent=parent, progress=lesson.progress).save(out)
    return f"{len(examples)} articles"


def evaluate_model(documents: Iterable[Document], lesson: Lesson) -> Table:
    model, config, examples, encodings = _prepare(documents, lesson)
    strategy, progress = lesson.strategy, lesson.progress
    if model:
        trees = [model.decode(encoding, strategy=strategy)[0] for encoding in encodings]
        method = lesson.describe_model(sum(e.fingerprint in model.trained_on for e in examples))
    else:
        trees = cross_validate(
            examples, encodings, config, folds=lesson.folds, strategy=strategy, progress=progress
        )
        method = lesson.describe_folds(config.seed)
    ours = score(zip(trees, (example.nodes for example in examples), strict=True))
    baseline = score((left_joining(len(e.paragraphs)), e.nodes) for e in examples)
    lines = [
        f"{len(examples)} articles, {ours.nodes} nodes. {method}.",
        f"{'':24}{'Span':>6}{'Nuclearity':>12}{'Relation':>10}",
    ]
    for name, row in ((f"BD-PN ({strategy})", ours), ("left-joining baseline", baseline)):
        lines.append(f"{name:24}{row.span:6.1f}{row.nuclearity:12.1f}{row.relation:10.1f}")
    data = {"parser": asdict(ours), "baseline": asdict(baseline)}
    return Table(lines, {"method": method, "articles": len(examples), **data})


def _prepare(
    documents: Iterable[Document], lesson: Lesson
) -> tuple[Parser | None, Config, list[Example], list[Encoding]]:
    model = lesson.load(load_parser)
    config = lesson.configure(model.config if model else Config())
    examples = lesson.distinct(map(to_example, documents))
    encoder = get_encoder(config.encoder, device=lesson.device)
    encodings = encode_all(encoder, examples, cache=EncodingCache(), progress=lesson.progress)
    return model, config, examples, encodings
