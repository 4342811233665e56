"""`wenmai train` and `wenmai evaluate` for the parser."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from annotate.articles.documents import to_example
from annotate.learning.lessons import Lesson, Table
from annotate.learning.storage import EncodingCache
from annotate.projects.kinds import Document
from inference import load_parser
from inference.discourse.building import build
from inference.discourse.config import Config
from inference.discourse.corrections import corrections
from inference.discourse.encoding import Encoding
from inference.discourse.evaluation import cross_validate
from inference.discourse.metrics import left_joining, reliability, score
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
    if model:
        scorings = [model.score(encoding) for encoding in encodings]
        method = lesson.describe_model(sum(e.fingerprint in model.trained_on for e in examples))
    else:
        scorings = cross_validate(
            examples, encodings, config, folds=lesson.folds, progress=lesson.progress
        )
        method = lesson.describe_folds(config.seed)
    strategy = lesson.strategy
    articles = [(s, example.nodes) for s, example in zip(scorings, examples, strict=True)]
    trees = [(build(scoring, strategy=strategy)[0], gold) for scoring, gold in articles]
    ours, trust = score(trees), reliability(trees)
    baseline = score((left_joining(len(e.paragraphs)), e.nodes) for e in examples)
    mended, by_hand = (corrections(articles, reparse=r, strategy=strategy) for r in (True, False))

    lines = [
        f"{len(examples)} articles, {ours.nodes} nodes. {method}.",
        f"{'':24}{'Span':>6}{'Nuclearity':>12}{'Relation':>10}",
    ]
    for name, row in ((f"BD-PN ({strategy})", ours), ("left-joining baseline", baseline)):
        lines.append(f"{name:24}{row.span:6.1f}{row.nuclearity:12.1f}{row.relation:10.1f}")
    lines += ["", "Corrections per article  Total  Structure  Relation  Center"]
    for name, work in (("with re-parsing", mended), ("without", by_hand)):
        lines.append(
            f"{name:24}{work.total:6.2f}{work.structure:11.2f}"
            f"{work.relation:10.2f}{work.center:8.2f}"
        )
    lines += ["", f"Calibration error {trust.error:.3f}", "Nodes  Confidence  Right"]
    lines += [f"{b.nodes:5}{b.confidence:12.2f}{b.accuracy:7.2f}" for b in trust.bins]
    data = {
        "parser": asdict(ours),
        "baseline": asdict(baseline),
        "corrections": {"with_reparsing": asdict(mended), "without": asdict(by_hand)},
        "calibration": asdict(trust),
    }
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
