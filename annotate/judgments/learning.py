"""`wenmai train` and `wenmai evaluate` for the tagger."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from torch import Tensor

from annotate.judgments.documents import to_examples
from annotate.learning.lessons import Lesson, Table
from annotate.learning.storage import EncodingCache
from annotate.projects.kinds import Document
from inference import load_tagger
from inference.encoder import get_encoder
from inference.predicate.config import Config
from inference.predicate.evaluation import cross_validate, evaluate
from inference.predicate.tagger import Tagger
from inference.predicate.training import encode_all, train
from inference.predicate.units import Example


def train_model(documents: Iterable[Document], lesson: Lesson, out: Path) -> str:
    parent, config, examples, encodings = _prepare(documents, lesson)
    train(examples, encodings, config, parent=parent, progress=lesson.progress).save(out)
    return f"{len(examples)} sentences"


def evaluate_model(documents: Iterable[Document], lesson: Lesson) -> Table:
    model, config, examples, encodings = _prepare(documents, lesson)
    if model:
        scores = evaluate([(model, examples)], encodings)
        method = lesson.describe_model(sum(e.fingerprint in model.trained_on for e in examples))
    else:
        scores = cross_validate(
            examples, encodings, config, folds=lesson.folds, progress=lesson.progress
        )
        method = lesson.describe_folds(config.seed)
    lines = [
        f"{len(examples)} sentences, {scores.units.heads} units. {method}.",
        f"{'':18}{'Precision':>10}{'Recall':>8}{'F':>7}{'Pattern':>9}{'Calibration error':>19}",
    ]
    for name, row in (("given units", scores.units), ("whole sentences", scores.sentences)):
        pattern = "—" if row.pattern is None else f"{row.pattern:.1f}"
        lines.append(
            f"{name:18}{row.precision:10.1f}{row.recall:8.1f}{row.f:7.1f}"
            f"{pattern:>9}{row.calibration_error:19.3f}"
        )
    data = {"given_units": asdict(scores.units), "whole_sentences": asdict(scores.sentences)}
    return Table(lines, {"method": method, "sentences": len(examples), **data})


def _prepare(
    documents: Iterable[Document], lesson: Lesson
) -> tuple[Tagger | None, Config, list[Example], dict[str, Tensor]]:
    model = lesson.load(load_tagger)
    config = lesson.configure(model.config if model else Config())
    examples = lesson.distinct(e for document in documents for e in to_examples(document))
    encoder = get_encoder(config.encoder, device=lesson.device)
    cache = EncodingCache()
    encodings = encode_all(encoder, examples, config, cache=cache, progress=lesson.progress)
    return model, config, examples, encodings
